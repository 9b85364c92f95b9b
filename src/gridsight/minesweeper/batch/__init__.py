"""Many games in a few arrays, each of which makes one move at a call."""
