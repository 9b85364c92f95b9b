"""Sees a match-3 board: finds it, tells its gems apart, and follows it in play."""
