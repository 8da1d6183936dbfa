"""The `solitaire-solve` command. Other programs should import the library instead."""
