"""What compiled code stands on: the decorators, C-like structs, bit tricks and random numbers."""
