"""Trains the two networks that read a screenshot, on tables that it draws. Reading does not need this package."""
