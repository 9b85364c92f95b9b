"""Runs and games, kept in SQLite."""
