"""A user's function, run in a process of its own as it would run in its folder. It knows nothing of cards."""
