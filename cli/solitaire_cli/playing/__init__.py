"""`play` at a terminal, or with another program."""
