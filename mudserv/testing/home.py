"""The game that a home holds, for its own tests."""

from pathlib import Path
from typing import Any

from mudserv.app.home import Home
from mudserv.app.startup.default_rules import rule_set_name
from mudserv.app.startup.home_plugins import plugins_in
from mudserv.app.startup.plugins import admit, settings_of
from mudserv.app.startup.rules import table_files
from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.testing.game import TestGame


def game_in(folder: Path | str = ".", **options: Any) -> TestGame:
    """Returns a new game with the home's world, rules and plugins. Its database plays no part.

    `options` are those of `TestGame`. Installed plugins take part if `plugins` lists them.
    """
    home = Home(folder)
    if not (home.settings.exists() or home.world.exists()):
        raise FileNotFoundError(f"{home} is not a game's home")
    own = plugins_in(home.plugins)
    problems: list[Exception] = []
    declared = admit([*options.get("plugins", ()), *own], problems.append, table_files(home))
    if problems:
        raise problems[0]
    settings = settings_of(home, declared)
    world = home.path / settings.world if settings.world else home.world
    options = {
        "world": world if settings.world or world.exists() else STARTER_WORLD,
        "rule_set": rule_set_name(home, settings, declared),
        "rules": home.rules,
        **options,
        "plugins": (),
        "extra": [*options.get("extra", ()), *declared],
    }
    return TestGame(**options)
