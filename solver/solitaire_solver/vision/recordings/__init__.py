"""Follows a game through many pictures.

`watching` takes each frame. `stills` chooses those to look at, and `sightings` reads their piles. `search` finds the
moves that explain each sighting, for the `guesses` that `following` keeps of each of the `games`, `passing` over
frames that mislead. `reporting` has the best guess named and checked, and gives a `recording`.
"""
