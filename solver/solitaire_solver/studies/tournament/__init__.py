"""Players who cannot see the hidden cards, measured on the same deals."""
