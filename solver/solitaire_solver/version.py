"""The release. pyproject.toml reads it from here."""

VERSION = "0.4.0"
