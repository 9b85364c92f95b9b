"""The one solver. `decide` is compiled; `analysis` and `reasons` put its result into words."""
