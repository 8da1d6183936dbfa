"""A game as its player sees it, and what can be proved without seeing more."""
