"""A module for each layout in which programs write cards. `table` lists them."""
