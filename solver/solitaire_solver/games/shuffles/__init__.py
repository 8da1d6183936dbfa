"""Game numbers to packs of cards, as other programs shuffle them."""
