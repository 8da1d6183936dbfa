"""Runs a user's function in a process of its own, as it would run in its folder."""
