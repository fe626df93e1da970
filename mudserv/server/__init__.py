"""Between the game and the outside: sessions, accounts, the database and sockets."""
