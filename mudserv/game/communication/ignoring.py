"""Whom a player will not hear, and whether they are at the keyboard."""

from collections.abc import Sequence
from typing import ClassVar, Final

from mudserv.engine.world import Character, Facet, Player, Refused, World, reaction, topics
from mudserv.game.characters.presence import Entered, Gone

MAX_IGNORED: Final = 100

Entry = int | str
"""A character's id; or, in lower case, `ann@mud`, or `@mud` for all who are there."""


class Courtesy(Facet):
    key: ClassVar[str] = "courtesy"

    ignored: list[Entry] = []
    away: str | None = None


def _entries_for(world: World, name: str) -> tuple[Entry, ...]:
    if (character_id := world.roster.id_of(name)) is not None:
        return (character_id,)
    _, at, mud = name.lower().partition("@")
    return (name.lower(), at + mud) if at else ()


def ignores(world: World, listener: Character, name: str) -> bool:
    """Whether they ignore whoever has that name now, here or on another mud."""
    if not isinstance(listener, Player):
        return False
    ignored = listener.facet(Courtesy).ignored
    return bool(ignored) and any(entry in ignored for entry in _entries_for(world, name))


def ignores_id(listener: Character, character_id: int | None) -> bool:
    return isinstance(listener, Player) and character_id in listener.facet(Courtesy).ignored


def ignored_by(world: World, player: Player) -> dict[Entry, str]:
    """Each entry with its name. Characters who have been removed are left out."""
    entries = player.facet(Courtesy).ignored
    names = {
        each: world.roster.name_of(each) if isinstance(each, int) else each for each in entries
    }
    return {entry: name for entry, name in names.items() if name}


def away_message(player: Player) -> str | None:
    """None while they are at the keyboard. It may be empty."""
    return player.facet(Courtesy).away


def set_away(world: World, player: Player, message: str | None) -> None:
    player.facet(Courtesy).away = message
    world.changed(player, topics.STATUS)


class Ignorers:
    """Who ignores each name, so that speaking to a crowd asks nothing of the crowd."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._by_entry: dict[Entry, dict[Player, None]] = {}
        for player in world.players.values():
            self.add(player)

    def add(self, player: Player) -> None:
        for entry in player.facet(Courtesy).ignored:
            self._by_entry.setdefault(entry, {})[player] = None

    def discard(self, player: Player) -> None:
        for entry in player.facet(Courtesy).ignored:
            if (players := self._by_entry.get(entry)) is not None:
                players.pop(player, None)
                if not players:
                    del self._by_entry[entry]

    def of(self, name: str) -> Sequence[Player]:
        if not self._by_entry:
            return ()
        entries = _entries_for(self._world, name)
        return [player for entry in entries for player in self._by_entry.get(entry, ())]


def toggle_ignoring(world: World, player: Player, entry: Entry) -> bool:
    """Returns whether they now ignore that entry."""
    ignored = list(ignored_by(world, player))
    starting = entry not in ignored
    if starting and len(ignored) >= MAX_IGNORED:
        raise Refused("You can ignore only {most} names.", most=MAX_IGNORED)
    world.save(player, durable=True)
    index = world.part(Ignorers)
    index.discard(player)
    (ignored.append if starting else ignored.remove)(entry)
    player.facet(Courtesy).ignored = ignored
    index.add(player)
    return starting


@reaction(Entered)
def come_back(world: World, entered: Entered) -> None:
    entered.actor.facet(Courtesy).away = None
    world.part(Ignorers).add(entered.actor)


@reaction(Gone)
def stop_ignoring(world: World, gone: Gone) -> None:
    if isinstance(gone.actor, Player):
        world.part(Ignorers).discard(gone.actor)
