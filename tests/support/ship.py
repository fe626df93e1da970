"""A small world in the vocabulary of the example in docs/rules.md."""

import re
from pathlib import Path

from tests.support.yard import Yard

MANUAL = (Path(__file__).parents[2] / "docs" / "rules.md").read_text()
TERMS = re.search(r"terms.toml`:\n\n```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
SKILLS = """
[sprint]
help = "Run on the spot."
verb = "sprint"
aim = "self"
costs = { oxygen = 60 }
"""
SHIP = """
id = 1
name = "Ship"
numbers = [1, 99]
[[rooms]]
id = 1
name = "Bridge"
exits.aft = { to = 2, keywords = "hatch", door = {} }
[[rooms]]
id = 2
name = "Hold"
exits.fore = { to = 1, keywords = "hatch", door = {} }
exits.aft.to = 3
triggers = [1]
[[rooms]]
id = 3
name = "Outside"
terrain = "vacuum"
exits.fore.to = 2
[[items]]
id = 1
name = "a visor"
keywords = "visor"
slots = ["visor"]
conditions = ["sealed"]
modifiers = { oxygen = 20, nerve = 1 }
resistances = { radiation = 50 }
[[triggers]]
id = 1
name = "Gauge"
owner = "room"
types = ["speech"]
argument = "gauge"
script = '''
%echo% %actor.pool(oxygen -5)% %actor.stat(nerve)% %actor.currency(scrip 3)% %self.exit(aft vnum)%
if %actor.affect(sealed)%
  %echo% sealed
end
'''
"""


def ship(**options):
    return Yard(SHIP, rules={"terms": TERMS, "skills": SKILLS}, **options)


def write_ship(home):
    for name, text in {
        "rules/terms.toml": TERMS,
        "world/world.toml": "format = 1\nstart_room = 1",
        "world/zones/ship.toml": f"format = 1{SHIP}",
    }.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    return home
