"""Seeded games in batches: who runs them, and what their results mean."""
