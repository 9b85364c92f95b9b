"""Desktops and browser pages as `Screen`s, and the guard that every click passes."""
