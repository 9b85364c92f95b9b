"""Renders random skins and trains the shipped networks on them. Not installed."""
