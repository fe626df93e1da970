"""Measurements. Each runs real servers on loopback, and stops by itself."""
