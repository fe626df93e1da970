"""A running server's snapshot holds these tags, so the next version must still know them.

Each line of the list has a tag and the module that it was first in. A move needs no change there.
`python -m tests.app.restart.test_tags` adds the dialogues and entities that are not yet listed.
"""

from pathlib import Path

import mudserv.app.service  # noqa: F401 (It loads all that a server does.)
from mudserv.app.restart.tags import find_tagged, tag_of
from mudserv.app.startup.game import NO_WORLD
from mudserv.engine.world import Dialogue, Entity
from mudserv.testing import TestGame

LISTED = Path(__file__).with_name("tags.txt")


def test_a_renamed_class_keeps_its_tag():
    TestGame(NO_WORLD)
    lines = LISTED.read_text().splitlines()
    forgotten = [line for line in lines if not find_tagged(*line.split())]
    assert not forgotten, 'give each renamed class __restart_tag__ = "its old name"'


def tags_below(kind):
    tags = {tag_of(kind): kind.__module__}
    for subclass in kind.__subclasses__():
        tags |= tags_below(subclass)
    return tags


if __name__ == "__main__":
    TestGame(NO_WORLD)
    listed = dict(map(str.split, LISTED.read_text().splitlines()))
    tags = tags_below(Dialogue) | tags_below(Entity) | listed
    LISTED.write_text("".join(f"{tag} {tags[tag]}\n" for tag in sorted(tags)))
