"""Trains the networks of the learned player. Playing does not need this package."""
