"""Trains the networks of the learned player and, in `vision`, of the screenshot reader. Nothing else needs this."""
