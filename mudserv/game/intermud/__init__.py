"""The commands that reach Circle Intermud."""
