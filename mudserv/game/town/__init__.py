"""What the world's people offer: shops, services and quests."""
