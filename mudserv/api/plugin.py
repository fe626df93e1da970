"""What a plugin is."""

import importlib
import inspect
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import msgspec
from twisted.plugin import IPlugin
from zope.interface import Attribute, Interface, implementer

from mudserv.engine import world
from mudserv.engine.world.rulebook import Declaration, declared_in
from mudserv.game.communication.channels import Channel, ExtraChannel
from mudserv.game.magic.book import Ability, ExtraSpell


class IMudPlugin(Interface):
    """The server looks for providers of this in `twisted.plugins`."""

    name = Attribute("Names it in the log, and heads its verbs in `commands`.")

    def declarations() -> Iterable[Declaration]:
        """All that it adds. Called at start-up, before there is a world."""


@implementer(IPlugin, IMudPlugin)
class Plugin:
    """All that is declared in one module, or in a package and every module below it.

    The module is imported only when a game starts, so other uses of `twistd` never run it.
    """

    def __init__(self, name: str, module: str) -> None:
        self.name = name
        self._module = module

    def declarations(self) -> Iterable[Declaration]:
        module = importlib.import_module(self._module)
        _check_decorators(module)
        return declared_in(module)


def _check_decorators(module: ModuleType) -> None:
    """A bare `@api.reaction` takes the function for its argument, and would declare nothing."""
    for name, value in vars(module).items():
        if inspect.isfunction(value) and value.__module__.startswith("mudserv."):
            for held in inspect.getclosurevars(value).nonlocals.values():
                theirs = inspect.isfunction(held) and held.__module__ == module.__name__
                if theirs and held.__name__ == name:
                    line = held.__code__.co_firstlineno
                    raise TypeError(f"the decorator of {name}, line {line}, lacks its arguments")


class Facet(world.Facet):
    """Stored data. Its `key` is `plugin.name`, since the game's own keys have no dot."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "." not in getattr(cls, "key", ""):
            raise TypeError(f"{cls.__name__} needs a key with a dot, as in 'myplugin.thing'")


def spell(name: str, *, replaces: bool = False, **fields: object) -> ExtraSpell:
    """Declare a spell, with the fields that one has in `spells.toml`.

    One that `replaces` another keeps the fields that it does not give, and
    `{"effect": "original"}` among its effects stands for the other's.
    """
    unstated = {"help": "", "aim": "self"} if replaces else {}
    ability = msgspec.convert({**unstated, **fields, "name": name.lower()}, Ability)
    return ExtraSpell(ability, replaces, frozenset(fields))


def skill(name: str, *, replaces: bool = False, **fields: object) -> ExtraSpell:
    """Declare a skill, as `spell` does a spell. Without an `aim`, only code checks it."""
    usual = {} if replaces else {"aim": "passive", "is_skill": True}
    return spell(name, replaces=replaces, **usual | fields)


def channel(name: str, **fields: object) -> ExtraChannel:
    """Declare a channel and its command, with the fields that one has in `channels.toml`."""
    usual = {
        "mine": "<channel>[{channel}]</> You: {text}",
        "theirs": "<channel>[{channel}]</> {speaker}: {text}",
    }
    return ExtraChannel(name, msgspec.convert(usual | fields, Channel))
