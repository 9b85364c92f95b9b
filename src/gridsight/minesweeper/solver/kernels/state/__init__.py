"""The memory that the kernels work in."""
