"""Code that knows nothing of cards: errors, limits, files, threads, workers, and running a user's code."""
