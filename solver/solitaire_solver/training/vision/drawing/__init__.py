"""Screenshots of solitaire apps that do not exist, with everything about their looks chosen at random."""
