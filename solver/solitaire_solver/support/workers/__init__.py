"""Runs a function over many items, in order, on processes or on Dask. It knows nothing of cards."""
