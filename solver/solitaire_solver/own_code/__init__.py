"""A user's function, run on any worker as it would run in its own folder. It knows nothing of cards."""
