"""The web app's side of the library. A game comes in as the browser stores it, and what to show goes out.

Nothing has to be kept between calls, so the browser may end its worker at any time, and loses nothing.
"""
