"""Puts the server together: its home, settings and listeners, and the `mudserv` command."""
