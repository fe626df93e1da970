"""`mudserv migrate`: brings another game's world and people into a home."""
