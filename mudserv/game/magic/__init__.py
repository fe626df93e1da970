"""Spells and skills: data over a small set of effects."""
