"""A deal with its moves as a file: reading, writing, saving as a game goes on, and replacing one."""
