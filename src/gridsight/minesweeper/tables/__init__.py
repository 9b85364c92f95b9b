"""The places where a game can be played: a simulator, a page's DOM, pixels on a screen."""
