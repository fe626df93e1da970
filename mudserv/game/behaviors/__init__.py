"""What mobs do of their own accord, by their flags and their named behaviors."""
