"""What can be said about a game: why it is lost, which moves still win, and which move lost."""
