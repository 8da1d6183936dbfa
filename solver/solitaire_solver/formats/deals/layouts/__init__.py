"""A file for each way of writing cards down. `table` lists them."""
