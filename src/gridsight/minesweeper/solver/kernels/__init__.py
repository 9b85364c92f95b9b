"""The compiled solver. The modules here are its entry points, and the proofs by deduction."""
