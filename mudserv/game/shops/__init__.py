"""Shops, banks, inns and the other services of a town."""
