"""What the tests and the benchmarks share: desktops, pages, stand-ins and brute-force twins."""
