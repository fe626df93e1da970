"""The manual that players read in the game."""
