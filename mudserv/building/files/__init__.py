"""Keeps the zone files in step with the edits made in the game."""
