"""The commands behind the figures in docs/results.md. Run them from the checkout."""
