"""Pixels to positions: `reader` for one screenshot, `tracker` for a game in play."""
