"""The compiled part of the environment."""
