"""The effects that spells and skills are made of."""
