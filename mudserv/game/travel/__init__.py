"""The commands for getting about, and the ways that are more than a step."""
