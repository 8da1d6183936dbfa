"""The three faces of `play`: a guide at the terminal, practice, and JSON for programs."""
