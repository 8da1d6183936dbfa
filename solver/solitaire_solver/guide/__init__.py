"""A game with a person: entered pile by pile, led card by card, or practised on a known deal.

`state.GuidedGame` is its one state, and `events` are all that changes it. The terminal and the app are views of it.
"""
