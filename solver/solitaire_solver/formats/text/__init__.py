"""Deals and moves, to and from text. Reading runs one way: `formats` or `grammar`, a draft, a deal."""
