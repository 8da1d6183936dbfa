"""Follows a game through many pictures.

Frames -> `stills` -> `sightings` of each pile -> the likeliest `guesses` at the moves -> `naming` -> a `recording`.
"""
