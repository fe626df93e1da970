"""Editing the world from inside it: the editors, their history, and the way to the zone files."""
