"""Cards to and from text: the words and lines that all formats share, and one file for each format."""
