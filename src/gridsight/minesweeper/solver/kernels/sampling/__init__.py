"""Estimates chances where there are too many layouts to count."""
