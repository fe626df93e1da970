"""The ways in for players: one package for each protocol."""
