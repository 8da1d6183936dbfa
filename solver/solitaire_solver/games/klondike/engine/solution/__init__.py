"""Turns the steps that a search finds into the moves that a person plays. Compiled through compiled.pyx."""
