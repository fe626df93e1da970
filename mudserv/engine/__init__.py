"""What any game is made of. Nothing here knows of sockets, a database or the rules of play."""
