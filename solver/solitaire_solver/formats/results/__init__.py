"""Files with a row for each deal: writing, resuming and reading them."""
