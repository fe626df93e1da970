"""A player's own character: its figures, title and description."""
