"""For `twistd -ny mudserv.tac`."""
