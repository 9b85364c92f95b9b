"""The places where match-3 is played: a simulator, and any screen."""
