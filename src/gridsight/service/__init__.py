"""The use cases: typed functions that the command line and the dashboard both call."""
