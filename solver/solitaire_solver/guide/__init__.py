"""A game with a person: led card by card, or practised on a known deal."""
