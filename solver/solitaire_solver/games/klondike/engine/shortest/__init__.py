"""The search for short lines: A* for the shortest, and beams for quick ones. Compiled through compiled.pyx."""
