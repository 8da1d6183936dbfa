"""Turns game numbers into packs of cards, as other programs shuffle them."""
