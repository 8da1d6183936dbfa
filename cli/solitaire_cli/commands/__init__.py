"""The commands, each in a file that is loaded only when it is run."""
