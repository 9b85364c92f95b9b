"""The networks that see: for each, its layers, its examples and its loss."""
