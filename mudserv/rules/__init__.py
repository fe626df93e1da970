"""The rule sets that ship with the server. `game/ruleset.py` has the seam that they share."""
