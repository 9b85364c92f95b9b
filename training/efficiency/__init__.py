"""Tunes the efficient style's weights."""
