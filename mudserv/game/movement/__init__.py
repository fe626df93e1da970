"""Going from room to room, openly or by stealth."""
