"""Follows Minesweeper on a screen, and learns each game by playing it."""
