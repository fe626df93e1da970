"""The rules of play. They know no sockets, no database and no clock but the world's."""
