"""Plays swaps on bit planes, and searches for the best one. It knows nothing of pixels."""
