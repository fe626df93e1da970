"""What can be edited: entries, their schema, and the paths to their values."""
