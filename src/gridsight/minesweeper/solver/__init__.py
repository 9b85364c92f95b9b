"""The one solver, for simulated games and real ones. docs/solver.md has a map and a glossary."""
