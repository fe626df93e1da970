"""Intermud-3: many muds, reached through one router over TCP."""
