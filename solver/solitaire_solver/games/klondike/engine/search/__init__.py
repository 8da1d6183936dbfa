"""The depth-first search. These files are compiled together, through compiled.pyx."""
