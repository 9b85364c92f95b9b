"""The four seams (screen, table, player, loop) and the values that pass between them."""
