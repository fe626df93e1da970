"""From source text to instructions. Nothing here knows of a running game."""
