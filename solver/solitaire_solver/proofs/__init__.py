"""A loss as a formula, which any SAT solver can confirm."""
