"""Hot restart: new code in the same process, with every connection and the whole game kept."""
