"""The game's side of a connection: preferences, the prompt, and the state that clients show."""
