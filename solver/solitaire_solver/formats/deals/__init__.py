"""Deals, to and from text. Reading goes by a program's layout or by the grammar, to a draft, to a deal."""
