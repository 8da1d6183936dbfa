"""A game as one HTML file that replays it."""
