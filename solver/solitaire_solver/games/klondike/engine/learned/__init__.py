"""A network that rates the ends of plans, the look-ahead on it, and the games from which it learns."""
