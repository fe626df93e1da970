"""Between an upgrade and its restart, the released server sends its errands to the new clerk."""

import msgspec

from mudserv.building.files.worker import serve
from tests.support.site import write_world


def test_an_edit_from_the_released_server_reaches_its_file(tmp_path):
    mill = write_world(tmp_path) / "zones/mill.toml"
    bun = {"id": 200, "name": "a bun", "keywords": "bun"}
    edit = {"address": [2, "item", 200], "bases": [bun], "latest": bun | {"name": "a scone"}}
    filing = {"part": 2, "file": str(mill), "edits": [edit], "cut": None}
    errand = {"type": "Write", "filings": [filing], "root": str(tmp_path), "read_at": 0.0}

    [outcome] = msgspec.msgpack.decode(serve(msgspec.msgpack.encode(errand)))
    assert outcome == {"clashes": [], "trouble": "", "cut": None}
    assert 'name = "a scone"' in mill.read_text("utf-8")
