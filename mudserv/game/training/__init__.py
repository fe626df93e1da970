"""Learning skills and raising attributes."""
