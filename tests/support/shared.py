"""The public worlds, which are other people's work and so are kept beside the project."""

from pathlib import Path

import pytest

WORLDS = Path(__file__).resolve().parents[3] / "shared" / "worlds"

needs_worlds = pytest.mark.skipif(
    not WORLDS.is_dir(), reason="the public worlds are not in ../shared/worlds"
)
