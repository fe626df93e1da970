"""A running server's snapshot holds these tags, so the next version must still know them.

`python -m tests.app.restart.test_tags` adds the dialogues and entities that are not yet listed.
"""

from pathlib import Path

import mudserv.app.startup.service  # noqa: F401 (It loads all that a server does.)
from mudserv.app.restart.tags import all_tagged, tag_of
from mudserv.app.startup.game import NO_WORLD
from mudserv.engine.world import Dialogue, Entity
from mudserv.testing import TestGame

LISTED = Path(__file__).with_name("tags.txt")


def test_a_renamed_class_keeps_its_tag():
    TestGame(NO_WORLD)
    forgotten = [tag for tag in LISTED.read_text().split() if not all_tagged(tag, "mudserv")]
    assert not forgotten, 'give each renamed class __restart_tag__ = "its old name"'


def tags_below(kind):
    return {tag_of(kind)}.union(*map(tags_below, kind.__subclasses__()))


if __name__ == "__main__":
    TestGame(NO_WORLD)
    tags = {*LISTED.read_text().split(), *tags_below(Dialogue), *tags_below(Entity)}
    LISTED.write_text("".join(f"{tag}\n" for tag in sorted(tags)))
