"""The website: what a stranger may know of the game, as pages and as JSON."""
