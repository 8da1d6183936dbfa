"""The CP-SAT backend: a game as an order of events. It takes nothing from the depth-first search."""
