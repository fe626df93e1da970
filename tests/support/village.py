"""A small world for everyday play."""

from pathlib import Path

import msgspec

from mudserv.engine.content.zone import WorldSource

VILLAGE = msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=WorldSource)
