"""Plays other people's pages, and grades the bot by what each game itself says."""
