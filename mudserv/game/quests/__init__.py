"""Tasks that mobs set, and the journal that keeps count."""
