"""The outputs of the tile network, in order. Training imports this."""

NOT_A_TILE, PRINTED_ZERO, START = "#", "O", "S"
TILE_CLASSES = "012345678.F?*X" + NOT_A_TILE + PRINTED_ZERO + START
