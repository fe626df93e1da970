"""Words between players: talk, channels, mail, boards and help."""
