"""Between connections and the game: login, input queues, turns and flushing."""
