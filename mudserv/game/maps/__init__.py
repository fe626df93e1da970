"""What a player has explored, and the map of it."""
