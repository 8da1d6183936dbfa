"""Klondike's compiled code, built as the one module `compiled`."""
