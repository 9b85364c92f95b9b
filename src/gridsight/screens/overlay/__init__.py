"""Marks drawn over a game, which clicks pass through and which our own reading never sees."""
