"""Rooms and zones: moving through them, seeing them, and what time does to them."""
