"""Hunger, thirst and ailments."""
