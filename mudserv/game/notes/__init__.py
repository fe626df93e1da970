"""Notes that are read and written anywhere, with no board item."""
