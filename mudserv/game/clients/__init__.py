"""The game's side of a connection: preferences, aliases, and lists that suit the client."""
