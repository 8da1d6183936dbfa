"""Winnable deals to order, and packs of levels."""
