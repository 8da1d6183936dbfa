"""Work on many deals: batches, statistics, tournaments of players, and generating winnable deals."""
