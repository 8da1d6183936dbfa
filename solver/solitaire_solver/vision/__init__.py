"""Reads the table in a screenshot: one network finds the piles, another reads each, and the rules decide."""
