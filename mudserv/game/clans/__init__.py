"""Clans: their members, ranks, channel and treasury."""
