"""What kernels stand on: how they are declared, built into bitcode, loaded and called."""
