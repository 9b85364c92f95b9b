"""Asks a language model, checks its reply, and falls back. It knows no game."""
