"""What players and staff type. A module is a topic of `commands`; a docstring is help."""
