"""The built-in dialects. A start from the cache needs their names, and none of their readers."""

from typing import Final

from mudserv.engine.content.bundled import DATA

FOLDER: Final = DATA / "dialects"
BUILT_IN: Final = tuple(sorted(path.stem for path in FOLDER.glob("*.toml")))
NATIVE: Final = "mudserv"
DIALECTS: Final = (*BUILT_IN, NATIVE)
