"""Builds the kernels' bitcode. Only this needs numba, and only after a kernel is edited."""
