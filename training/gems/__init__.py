"""Renders match-3 boards in random themes, for the two networks that see them."""
