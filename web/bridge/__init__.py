"""The web app's side of the library. A game comes in as the browser stores it, and what to show goes out.

Nothing has to be kept between calls, so the browser cancels one by ending its worker, and loses nothing.
"""
