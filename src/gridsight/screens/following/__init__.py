"""Follows any game on a screen through time: the table, its scenes, words and traces."""
