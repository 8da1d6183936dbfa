"""Generating winnable deals and packs of levels."""
