"""The outputs of the tile network, in order. Training imports this."""

NOT_A_TILE = "#"
TILE_CLASSES = "012345678.F?*X" + NOT_A_TILE
