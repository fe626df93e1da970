"""The modules in a home's folder `plugins`. Each is a plugin, and together they are one package."""

import importlib
import pkgutil
import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from typing import Final

from mudserv.api import Plugin

_PACKAGE: Final = "plugins"
"""It is the same for every home, since a hot restart finds a class by its module's name."""


def plugins_in(folder: Path) -> list[Plugin]:
    """A module whose name begins with an underscore is only there for the others to import."""
    importlib.invalidate_caches()
    path = [str(folder.resolve())]
    names = [found.name for found in pkgutil.iter_modules(path) if found.name[0] != "_"]
    if names and list(getattr(sys.modules.get(_PACKAGE), "__path__", ())) != path:
        for loaded in [name for name in sys.modules if name.partition(".")[0] == _PACKAGE]:
            del sys.modules[loaded]
        spec = ModuleSpec(_PACKAGE, None, is_package=True)
        spec.submodule_search_locations = path
        sys.modules[_PACKAGE] = module_from_spec(spec)
    return [Plugin(name, f"{_PACKAGE}.{name}") for name in names]
