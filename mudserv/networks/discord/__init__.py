"""A bridge between the game's channels and Discord's."""
