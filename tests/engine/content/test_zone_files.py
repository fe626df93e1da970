import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mudserv.engine.content import prototypes, resets, zone
from mudserv.engine.content.fields import Record
from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.prototypes import Detail, Exit, RoomProto
from mudserv.engine.content.toml_reading import decode
from mudserv.engine.content.toml_writing import encode
from mudserv.engine.content.zone import Zone
from mudserv.importers import WorldError, load_world, read_world

REFERENCE = Path(__file__).parents[3] / "docs" / "zone-files.md"
ZONE = '''format = 1
id = 1
name = "Café"
resets = [
  # [[rooms]]
  { do = "mob", mob = 1, room = 1 },
]

[[rooms]]
id = 1
name = "Porch"
description = """
[[rooms]]
id = "not a key"
"""
exits.north.to = 2
exits.south = { to = 1 }

[[rooms]]
id = 2
name = "Hall"
[rooms.exits.south]
to = 1

[[mobs]]
id = 1
name = "a cat"
keywords = "cat"
health = "1d4"
'''


def write(root, data, name="a.toml"):
    (root / "zones").mkdir(parents=True, exist_ok=True)
    (root / "zones" / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return root


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("format = 1", "format = 2", "1: error: format 2 needs a newer mudserv"),
        ("format = 1\n", "", "1: error: expected `format = 1`"),
        ('"Porch"', "Porch", "11: error: not valid TOML"),
        (' "Porch"', '\xa0"Porch"', "11: error: not valid TOML: Invalid value (no-break space)"),
        ("{ to = 1 }", '{ to = "a" }', "17: error: rooms.exits.south.to: expected a whole number"),
        ("north.to", "nort.to", "16: error: rooms.exits: unknown value 'nort': did you mean 'no"),
        ('do = "mob"', 'do = "x"', "6: error: resets.do: unknown value 'x': expected one of mob,"),
        ("keywords =", "keyword =", "28: error: mobs: unknown field 'keyword': did you mean"),
        ('name = "Hall"\n', "", "19: error: rooms: `name` is missing"),
        ('"1d4"', '"d4"', "29: error: mobs.health: expected dice, such as 2d6+3"),
        ("id = 2", "id = 1", "20: error: room 1 is already defined at"),
        ("to = 1\n", "to = 9\n", "23: warning: room 2 names room 9 (exits.south.to), which does"),
        ("mob = 1", "mob = 9", "6: warning: a reset of zone 1 names mob 9, which does not exist"),
        ('"Porch"', "[" * 5000, " error: not valid TOML: brackets nest too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_line(tmp_path, old, new, problem):
    (found,) = read_world(write(tmp_path, ZONE.replace(old, new))).problems

    assert f"a.toml:{problem}" in str(found)


def test_two_files_cannot_hold_one_zone(tmp_path):
    write(write(tmp_path, ZONE), 'format = 1\nid = 1\nname = "B"', "b.toml")

    with pytest.raises(WorldError, match=r"b\.toml:2: zone 1 is already defined at .*a\.toml:2"):
        load_world(tmp_path)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, ending, encoding):
    saved = write(tmp_path / "saved", ZONE.replace("\n", ending).encode(encoding))

    assert load_world(saved) == load_world(write(tmp_path / "clean", ZONE))


@given(
    st.lists(st.sampled_from(["é", "ü", "©", "ß", "ñ", "Æ", " the ", "--==--", "x" * 90])),
    st.sampled_from(["utf-8", "latin-1"]),
)
def test_accents_survive_wherever_they_stand(tmp_path_factory, pieces, encoding):
    text = ZONE.replace("Porch", "a".join(pieces))
    root = write(tmp_path_factory.mktemp("world"), text.encode(encoding))

    assert WorldFiles().read(root / "zones" / "a.toml") == text


def test_utf_8_is_never_taken_for_latin_1(tmp_path):
    text = "│£#257\nAnon~\n"

    assert WorldFiles().read(write(tmp_path, text) / "zones" / "a.toml") == text


TEXT = st.lists(
    st.sampled_from([*"\"'\\\n\r\t\0é #", '"""', "'''", "word " * 9, "x" * 120])
    | st.text(max_size=3)
).map("".join)


@given(TEXT, TEXT)
def test_any_text_is_written_so_that_it_reads_back(text, key):
    room = RoomProto(
        id=1,
        name=text,
        foreign={key: text},
        exits={"up": Exit(description=text), "down": Exit()},
        details=(Detail(keywords=key, text=text),),
    )
    written = Zone(id=1, name=key, rooms=(room,))

    assert decode(encode(written), Zone, "") == written


def test_the_reference_names_every_field():
    words = set(re.findall(r"`(\w+)`", REFERENCE.read_text()))
    shapes = [
        shape
        for module in (prototypes, resets, zone)
        for shape in vars(module).values()
        if isinstance(shape, type) and issubclass(shape, Record) and shape is not zone.WorldSource
    ]

    assert {name for shape in shapes for name in shape.__struct_fields__} - words == set()


def test_the_references_example_is_a_flawless_zone(tmp_path):
    example = re.search(r"```toml\n(.*?)```", REFERENCE.read_text(), re.DOTALL)[1]

    assert read_world(write(tmp_path, example)).problems == ()
