"""The ways to other games and chat services: one package for each."""
