"""Accounts for every line of a text: `classing` gives each a kind, `grammar` ends deals, and `assembly` reads one."""
