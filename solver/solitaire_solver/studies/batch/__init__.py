"""Solving many deals: the work for each, and what is left to do of a batch that is resumed."""
