"""Whole jobs, as both the command line and the dashboard offer them."""
