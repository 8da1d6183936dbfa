"""What a move cost its player, and why another was better."""
