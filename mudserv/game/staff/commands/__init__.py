"""The commands of staff."""
