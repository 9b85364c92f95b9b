"""Chooses among guesses with the learned models, the book and the search for 50/50s."""
