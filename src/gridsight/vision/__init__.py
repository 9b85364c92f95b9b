"""Game-blind sight: find a lattice, cut its tiles, cluster them, run a model."""
