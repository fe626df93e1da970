"""Rooms that belong to a player or a clan."""
