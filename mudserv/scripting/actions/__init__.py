"""All that a script can do. Each action is given the run, and the rest of its line."""
