"""Everything that can be looked up with `help`."""

import difflib
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Final

from msgspec import Struct

from mudserv.engine.content.fields import Record
from mudserv.engine.content.zone import Help
from mudserv.engine.dispatch import Command, Dispatcher
from mudserv.engine.text import markup
from mudserv.engine.world import STAFF, Rights, World
from mudserv.engine.world.rulebook import Declaration
from mudserv.engine.world.tables import Table
from mudserv.game.derived import derived
from mudserv.game.features import missing_features


class HelpSource(Declaration, Struct, frozen=True):
    helps: Callable[[World], Iterable[Help]]


def help_source(helps: Callable[[World], Iterable[Help]]) -> HelpSource:
    """Declare entries that are made from data, such as those of spells."""
    return HelpSource(helps)


class _Rules(Record, frozen=True, kw_only=True):
    helps: tuple[Help, ...]


_topics: Final = Table("help", _Rules, listed="helps")


def general_topics(world: World) -> tuple[Help, ...]:
    gone = {topic for each in missing_features(world.tables) for topic in each.help}
    return tuple(each for each in _topics(world).helps if not gone.intersection(each.keywords[:1]))


def _of_command(command: Command) -> Help:
    text = f"Usage: <command>{markup.escape(command.usage)}</>"
    if command.aliases:
        names = ", ".join(f"<command>{markup.escape(name)}</>" for name in command.aliases)
        text += f"<br>Also: {names}"
    return Help(keywords=(command.verb, *command.aliases), text=f"{text}\n\n{command.help}")


class Manual:
    """The entries open to one set of rights."""

    def __init__(self, world: World, rights: Rights) -> None:
        self._verbs = world.part(Dispatcher).verbs(rights)
        catalog = world.catalog
        made = [each for source in world.rulebook.all(HelpSource) for each in source.helps(world)]
        zones = [zone for zone in catalog.outlines.values() if rights & STAFF or not zone.closed]
        own = [*catalog.manifest.helps, *[entry for zone in zones for entry in zone.helps]]
        self._entries: dict[str, list[Help]] = {}
        self._add([*general_topics(world), *made], rights)
        self._add(own, rights)
        # An imported entry tells how another server's command worked, so ours stays beside it.
        for command in self._verbs.commands:
            entry = _of_command(command)
            for keyword in entry.keywords:
                self._entries.setdefault(keyword, []).append(entry)

    def _add(self, helps: Iterable[Help], rights: Rights) -> None:
        """These replace earlier entries with the same keyword, and stand beside each other."""
        staff = bool(rights & STAFF)
        entries: dict[str, list[Help]] = {}
        for entry in helps:
            if staff or not entry.staff_only:
                for keyword in dict.fromkeys(map(_normal, entry.keywords)):
                    entries.setdefault(keyword, []).append(entry)
        self._entries |= entries

    def find(self, typed: str) -> list[Help]:
        """By keyword, by any word that runs a command, or by a beginning that only one has."""
        typed = _normal(typed)
        command = self._verbs.find(typed)
        verb = command.verb if command and not command.minor else ""
        for keyword in (typed, verb, self._completed(typed), typed.removesuffix("s")):
            if keyword in self._entries:
                return self._entries[keyword]
        return []

    def _completed(self, typed: str) -> str:
        """A keyword that begins so, if all that do lead to one entry."""
        keywords = self.beginning_with(typed)
        entries = {id(self._entries[keyword][0]) for keyword in keywords}
        return keywords[0] if len(entries) == 1 else ""

    def beginning_with(self, typed: str) -> list[str]:
        return sorted(keyword for keyword in self._entries if keyword.startswith(typed))

    def near(self, typed: str) -> list[str]:
        typed = _normal(typed)[:30]
        alike = [keyword for keyword in self._entries if keyword[:1] == typed[:1]]
        return self.beginning_with(typed) or difflib.get_close_matches(typed, alike, cutoff=0.7)

    @cached_property
    def _texts(self) -> dict[str, str]:
        texts: dict[int, tuple[str, str]] = {}
        for keyword, entries in self._entries.items():
            for entry in entries:
                if id(entry) not in texts:
                    texts[id(entry)] = keyword, f"{' '.join(entry.keywords)} {entry.text}".lower()
        return dict(texts.values())

    def search(self, typed: str) -> list[str]:
        """A keyword for each entry that has all of these words."""
        found = self._texts
        for word in typed.lower().split()[:8]:
            found = {keyword: text for keyword, text in found.items() if word in text}
        return sorted(found)


def _normal(keyword: str) -> str:
    return " ".join((keyword.strip("'\"") or keyword).lower().split())


def _manuals(world: World) -> dict[Rights, Manual]:
    return {}


def manual_for(world: World, rights: Rights) -> Manual:
    manuals = derived(world, _manuals)
    if rights not in manuals:
        manuals[rights] = Manual(world, rights)
    return manuals[rights]
