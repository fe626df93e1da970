"""Whom a player will not hear, and whether they are at the keyboard.

A player may ignore a character's whole account, but must not learn who else is in it. So whatever
they can look at twice, such as a channel's history, is filtered by name alone: otherwise they
could turn the ignoring on and off, and see whose lines come and go.
"""

from collections.abc import Sequence
from typing import ClassVar, Final

from mudserv.engine.world import Character, Facet, Player, Refused, World, reaction, topics
from mudserv.game.accounts.records import WHOLE_ACCOUNT, AccountGrew, LeftAccount, account_of
from mudserv.game.characters.presence import Entered, Gone

MAX_IGNORED: Final = 100

Entry = int | str
"""A character's id; or, in lower case, `ann@mud`, or `@mud` for all who are there."""


class Courtesy(Facet):
    key: ClassVar[str] = "courtesy"

    ignored: list[Entry] = []
    away: str | None = None
    whole_accounts: list[int] = []
    """The characters among `ignored` whose accounts are ignored with them."""
    alts: list[int] = []
    """The other characters of those accounts, as last worked out. They are never shown."""


def _entries_for(world: World, name: str) -> tuple[Entry, ...]:
    if (character_id := world.roster.id_of(name)) is not None:
        return (character_id,)
    _, at, mud = name.lower().partition("@")
    return (name.lower(), at + mud) if at else ()


def ignores(world: World, listener: Character, name: str) -> bool:
    """Whether they ignore, by name, whoever has that name now, here or on another mud."""
    if not isinstance(listener, Player):
        return False
    ignored = listener.facet(Courtesy).ignored
    return bool(ignored) and any(entry in ignored for entry in _entries_for(world, name))


def ignores_by_name(listener: Player, character_id: int | None) -> bool:
    return character_id in listener.facet(Courtesy).ignored


def ignores_id(listener: Character, character_id: int | None) -> bool:
    """Whether they ignore that character, or that character's account."""
    if not isinstance(listener, Player):
        return False
    courtesy = listener.facet(Courtesy)
    return character_id in courtesy.ignored or character_id in courtesy.alts


def ignored_by(world: World, player: Player) -> dict[Entry, str]:
    """Each entry with its name. Characters who have been removed are left out."""
    entries = player.facet(Courtesy).ignored
    names = {
        each: world.roster.name_of(each) if isinstance(each, int) else each for each in entries
    }
    return {entry: name for entry, name in names.items() if name}


def ignored_as_typed(world: World, player: Player) -> list[str]:
    whole = player.facet(Courtesy).whole_accounts
    entries = ignored_by(world, player).items()
    return [WHOLE_ACCOUNT + name if entry in whole else name for entry, name in entries]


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
        courtesy = player.facet(Courtesy)
        listed = filter(self._world.roster.name_of, courtesy.whole_accounts)
        accounts = [account_of(self._world, each) for each in listed]
        alts = {each for account in accounts for each in account.characters}
        courtesy.alts = sorted(alts.difference(courtesy.ignored, [player.id]))
        for entry in (*courtesy.ignored, *courtesy.alts):
            self._by_entry.setdefault(entry, {})[player] = None

    def discard(self, player: Player) -> None:
        courtesy = player.facet(Courtesy)
        for entry in (*courtesy.ignored, *courtesy.alts):
            if (players := self._by_entry.get(entry)) is not None:
                players.pop(player, None)
                if not players:
                    del self._by_entry[entry]

    def follow_change(self, characters: list[int]) -> None:
        """The account of these characters has grown or shrunk."""
        for player in {one for each in characters for one in self._by_entry.get(each, ())}:
            self.discard(player)
            self.add(player)

    def of(self, name: str) -> Sequence[Player]:
        if not self._by_entry:
            return ()
        entries = _entries_for(self._world, name)
        return [player for entry in entries for player in self._by_entry.get(entry, ())]


def toggle_ignoring(world: World, player: Player, entry: Entry, *, whole: bool = False) -> bool:
    """Returns whether they now ignore that entry, with its `whole` account or not."""
    courtesy = player.facet(Courtesy)
    starting = entry not in (courtesy.whole_accounts if whole else courtesy.ignored)
    ignored = [each for each in ignored_by(world, player) if each != entry]
    if starting and len(ignored) >= MAX_IGNORED:
        raise Refused("You can ignore only {most} names.", most=MAX_IGNORED)
    world.save(player, durable=True)
    index = world.part(Ignorers)
    index.discard(player)
    courtesy.whole_accounts = [each for each in courtesy.whole_accounts if each in ignored]
    courtesy.ignored = [*ignored, entry] if starting else ignored
    if starting and whole and isinstance(entry, int):
        courtesy.whole_accounts.append(entry)
    index.add(player)
    return starting


@reaction(Entered)
def come_back(world: World, entered: Entered) -> None:
    entered.actor.facet(Courtesy).away = None
    world.part(Ignorers).add(entered.actor)


@reaction(AccountGrew)
def ignore_new_alts(world: World, grew: AccountGrew) -> None:
    world.part(Ignorers).follow_change(grew.account.characters)


@reaction(LeftAccount)
def release_alts(world: World, left: LeftAccount) -> None:
    """The name has left every list, so nobody could take it off one."""
    world.part(Ignorers).follow_change([left.id])


@reaction(Gone)
def stop_ignoring(world: World, gone: Gone) -> None:
    if isinstance(gone.actor, Player):
        world.part(Ignorers).discard(gone.actor)
