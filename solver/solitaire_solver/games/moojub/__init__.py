"""Moojub: its referee, and one search for forced and free play."""
