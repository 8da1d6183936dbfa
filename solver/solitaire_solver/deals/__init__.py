"""A deal with its rules: by number, and read and written in every format."""
