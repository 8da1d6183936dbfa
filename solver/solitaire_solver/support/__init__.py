"""What every part uses: cards, settings, limits, errors, files, and the interface that a game implements."""
