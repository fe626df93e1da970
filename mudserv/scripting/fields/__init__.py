"""All that a script can read, as tables. What is not in them, it cannot reach."""
