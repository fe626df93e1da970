"""The builders' verbs. Each resolver works out a whole edit and checks the right to make it."""
