"""Looking at rooms, and closely at what is in them."""
