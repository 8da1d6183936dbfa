"""What many results add up to: win rates, comparisons, plots, and players' standings."""
