"""Transcripts, the files that hold a deal and its moves: reading, writing, saving and replacing them."""
