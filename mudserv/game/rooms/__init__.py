"""Rooms: their exits and doors, what is seen in them, and how they are stocked."""
