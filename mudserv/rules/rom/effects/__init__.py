"""The effects that ROM's spells and skills need besides the common ones."""
