"""Follows match-3 on a screen, and learns how each game takes a swap."""
