"""From the steps that a search finds to the moves that a person plays. Compiled through engine.pyx."""
