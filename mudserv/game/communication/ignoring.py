"""Whom a player will not hear, and whether they are at the keyboard."""

from collections.abc import Sequence
from typing import ClassVar, Final

from mudserv.engine.world import Character, Facet, Player, Refused, World, reaction, topics
from mudserv.game.characters.presence import Entered, Gone

MAX_IGNORED: Final = 100


class Courtesy(Facet):
    key: ClassVar[str] = "courtesy"

    ignored: list[str] = []
    """In lower case: `ann`, `ann@mud`, or `@mud` for all who are there."""
    away: str | None = None


def _entries_for(name: str) -> tuple[str, ...]:
    name = name.lower()
    _, at, mud = name.partition("@")
    return (name, at + mud) if at else (name,)


def ignores(listener: Character, name: str) -> bool:
    if not isinstance(listener, Player):
        return False
    ignored = listener.facet(Courtesy).ignored
    return bool(ignored) and any(entry in ignored for entry in _entries_for(name))


def away_message(player: Player) -> str | None:
    """None while they are at the keyboard. It may be empty."""
    return player.facet(Courtesy).away


def set_away(world: World, player: Player, message: str | None) -> None:
    player.facet(Courtesy).away = message
    world.changed(player, topics.STATUS)


class Ignorers:
    """Who ignores each name, so that speaking to a crowd asks nothing of the crowd."""

    def __init__(self, world: World) -> None:
        self._by_entry: dict[str, dict[Player, None]] = {}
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
        return [player for entry in _entries_for(name) for player in self._by_entry.get(entry, ())]


def toggle_ignoring(world: World, player: Player, name: str) -> bool:
    """Returns whether they now ignore that name."""
    entry = name.lower()
    ignored = player.facet(Courtesy).ignored
    starting = entry not in ignored
    if starting and len(ignored) >= MAX_IGNORED:
        raise Refused("You can ignore only {most} names.", most=MAX_IGNORED)
    world.save(player, durable=True)
    index = world.part(Ignorers)
    index.discard(player)
    (ignored.append if starting else ignored.remove)(entry)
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
