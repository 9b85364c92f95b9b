"""Counts the layouts that fit, which gives exact chances."""
