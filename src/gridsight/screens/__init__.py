"""Desktops and browser pages, finding a game on them, and the guard that every click passes."""
