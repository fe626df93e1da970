import tomllib

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from mudserv.building.files.patching import patched
from mudserv.engine.content.toml_writing import plain
from mudserv.engine.content.zone import Zone
from tests.support.site import MILL

_ODD_LAYOUT = """\
format = 1
id = 2
name = 'Odd'
closed = false
mobs = [{ id = 1, name = "m", keywords = "m" }]
[[ rooms ]]
  "id" = 1
  name = '''
[[rooms]]
x = 1'''
  flags = [
    "lit", # why
    "dark"
  ]
  [rooms.exits.north]
  to = 2
  door.state = "closed"
  [rooms.exits.up]
[[items]]
id = 1
name = "i"
keywords = "i"
[[rooms]]
id = 2
name = "b"
details = [{ keywords = "k", text = "t" }]
[rooms.exits]
south.to = 1
# the end"""

_TEXT = st.text(st.sampled_from("ab \n\"'\\#]=é"), max_size=8)
_DOOR = st.fixed_dictionaries({}, optional={"state": st.just("closed"), "key": st.integers(1, 2)})
_EXIT = st.fixed_dictionaries(
    {}, optional={"to": st.integers(1, 2), "door": _DOOR, "description": _TEXT}
)
_ROOM = {
    "flags": st.lists(st.sampled_from(["lit", "dark", "indoors"])),
    "exits": st.dictionaries(st.sampled_from(["north", "south", "up"]), _EXIT),
    "details": st.lists(st.fixed_dictionaries({"keywords": _TEXT, "text": _TEXT}), max_size=3),
    "foreign": st.dictionaries(_TEXT, _TEXT, max_size=2),
}
_STEPS = [
    {"do": "mob", "mob": 200, "room": 201},
    {"do": "give", "item": 200},
    {"do": "item", "item": 201, "room": 202},
    {"do": "give", "item": 7},
]
_ZONES = st.fixed_dictionaries(
    {"id": st.just(2), "name": _TEXT},
    optional={
        "closed": st.booleans(),
        "resets": st.lists(st.sampled_from(_STEPS), max_size=5),
        "mobs": st.just([{"id": 1, "name": "n", "keywords": "m"}]),
        "rooms": st.lists(
            st.fixed_dictionaries(
                {"id": st.sampled_from([0, 1, 2, 200, 201, 202, 203]), "name": _TEXT},
                optional=_ROOM,
            ),
            unique_by=lambda room: room["id"],
        ).map(lambda rooms: sorted(rooms, key=lambda room: room["id"])),
    },
)


def _zone(text):
    return msgspec.convert({k: v for k, v in tomllib.loads(text).items() if k != "format"}, Zone)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.sampled_from([MILL, _ODD_LAYOUT]), st.lists(_ZONES, min_size=1, max_size=3))
def test_any_layout_can_be_patched_into_any_zone(text, zones):
    for data in zones:
        wanted = msgspec.convert(data, Zone)
        text = patched(text, plain(_zone(text)), plain(wanted))
        assert _zone(text) == wanted
    assert "# Where the work is done." in text or "# the end" in text
