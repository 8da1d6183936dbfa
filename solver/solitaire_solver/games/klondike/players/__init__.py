"""Simulated players, each of which is handed only a view."""
