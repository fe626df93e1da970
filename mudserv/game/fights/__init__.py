"""Who is fighting whom, and the events of a fight. `combat` decides how one goes."""
