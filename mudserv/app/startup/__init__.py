"""Assembles a server from its home and options, and starts and stops it."""
