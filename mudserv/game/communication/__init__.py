"""Words between players: speech, tells, channels and socials."""
