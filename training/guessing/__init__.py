"""Trains what the solver has learned: its two models, and its opening book."""
