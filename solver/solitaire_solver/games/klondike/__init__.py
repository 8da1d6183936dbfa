"""Klondike: the referee, the searches, and what is built on them."""
