"""Travelers raise cairns, a stone at a time, wherever they go."""
