"""Reads and writes deals. Text is parsed by a known layout or by the grammar, and then checked as a `Draft`."""
