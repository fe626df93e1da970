"""Naming a UNIX socket."""

import os
from pathlib import Path
from typing import Final

_MAX_SOCKET_PATH: Final = 100


def socket_address(path: Path) -> str:
    """A name for `path` that fits a UNIX socket's address. On Linux, however deep it lies."""
    if len(os.fsencode(path)) <= _MAX_SOCKET_PATH:
        return str(path)
    return f"/proc/self/fd/{os.open(path.parent, os.O_RDONLY)}/{path.name}"
