"""Accounts: one password, and the characters that it opens."""
