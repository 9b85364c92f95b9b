"""The chance to win after any move, not only the best: by search, or by playing on."""
