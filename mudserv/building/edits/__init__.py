"""Working out an edit, checking it, making it and remembering it."""
