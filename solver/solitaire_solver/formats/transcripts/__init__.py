"""A deal with its moves as a file: writing one, and which files may be written over."""
