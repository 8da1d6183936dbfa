"""The words that every format is made of: cards, labels, settings, game numbers and moves."""
