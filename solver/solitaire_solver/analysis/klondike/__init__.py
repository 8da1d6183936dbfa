"""The analysis that only Klondike has: hints and reviews without peeking, and proofs of losses."""
