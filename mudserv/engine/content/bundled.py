"""The files that ship with the server: the starter world, and the rules' tables."""

from pathlib import Path
from typing import Final

# A wheel holds the folder inside the package, and a checkout beside it.
_PACKAGE = Path(__file__).resolve().parents[2]
DATA: Final = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
STARTER_WORLD: Final = DATA / "world"
BUNDLED_RULES: Final = DATA / "rules"
