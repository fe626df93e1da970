"""Where each type of trigger hooks into the game."""
