"""Turns what the solver found into reasons, and reasons into sentences."""
