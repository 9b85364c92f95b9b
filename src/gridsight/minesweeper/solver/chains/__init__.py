"""The shortest chain of deductions that proves a cell, in the steps that a player would take."""
