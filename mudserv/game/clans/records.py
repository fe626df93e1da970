"""Clans as they are stored. A character is in one clan at most."""

from enum import IntEnum
from typing import ClassVar

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import CharacterRemoved, Event, Facet, World, reaction


class Rank(IntEnum):
    RECRUIT = 0
    MEMBER = 1
    OFFICER = 2
    LEADER = 3


class Clan(Facet):
    """By its id. After changing one in place, call `Clans.save`."""

    key: ClassVar[str] = "clans"

    id: int
    name: str
    tag: str
    """One word, by which it is typed and shown in `who`."""
    motto: str = ""
    titles: dict[Rank, str] = {}
    """The clan's own words for its ranks."""
    members: dict[int, Rank] = {}
    """By character id, in the order in which they joined."""
    invited: list[int] = []
    treasury: int = 0

    def title(self, rank: Rank) -> str:
        return self.titles.get(rank) or rank.name.lower()


@dataclass(slots=True)
class LeftClan(Event):
    clan: Clan
    character_id: int


@dataclass(slots=True)
class ClanDisbanded(Event):
    clan: Clan


class Clans:
    """Get it with `world.part(Clans)`. It checks no rule of play."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.by_id = {clan.id: clan for clan in world.records.all(Clan).values()}
        self._by_member = {each: clan for clan in self.by_id.values() for each in clan.members}

    def of(self, character_id: int) -> Clan | None:
        return self._by_member.get(character_id)

    def named(self, typed: str) -> Clan | None:
        """By its tag or its whole name, in any letter case."""
        word, clans = typed.lower(), self.by_id.values()
        return next((each for each in clans if word in (each.tag.lower(), each.name.lower())), None)

    def create(self, name: str, tag: str) -> Clan:
        self.save(clan := Clan(self._world.new_id(), name, tag))
        return clan

    def save(self, clan: Clan) -> None:
        self._world.records.put(str(clan.id), clan)
        self.by_id[clan.id] = clan

    def enroll(self, clan: Clan, character_id: int, rank: Rank) -> None:
        """Add a member, who leaves any other clan, or change a member's rank."""
        self._world.tracker.begin_durable()
        if self.of(character_id) is not clan:
            self.withdraw(character_id)
        clan.members[character_id] = rank
        clan.invited = [each for each in clan.invited if each != character_id]
        self._by_member[character_id] = clan
        self.save(clan)

    def withdraw(self, character_id: int) -> None:
        """If that leaves no leader, the longest-standing member of the highest rank leads."""
        if (clan := self.of(character_id)) is None:
            return
        self._world.tracker.begin_durable()
        del self._by_member[character_id]
        members = clan.members
        if members.pop(character_id) is Rank.LEADER and members:
            members[max(members, key=members.__getitem__)] = Rank.LEADER
        self.save(clan)
        self._world.emit(LeftClan(clan, character_id))

    def disband(self, clan: Clan) -> None:
        """Pay out its treasury first."""
        self._world.records.delete(Clan, str(clan.id))
        del self.by_id[clan.id]
        for each in clan.members:
            del self._by_member[each]
        self._world.emit(ClanDisbanded(clan))


@reaction(CharacterRemoved)
def strike_off(world: World, removed: CharacterRemoved) -> None:
    world.part(Clans).withdraw(removed.id)
