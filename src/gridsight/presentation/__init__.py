"""Puts results into words, JSON and CSV, for both the terminal and the dashboard."""
