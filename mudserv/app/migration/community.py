"""Brings what people share: clans, houses, mail, boards, notes and bans."""

import re
from collections import defaultdict
from ipaddress import ip_network
from itertools import count
from typing import Final

from mudserv.app.migration.belongings import count_items, write_items
from mudserv.app.migration.destination import Destination
from mudserv.app.migration.people import OLD_GAME, People
from mudserv.app.migration.report import FILES, NOT_BROUGHT
from mudserv.game.clans.records import Clan, Clans, Rank
from mudserv.game.houses.records import House, set_house
from mudserv.game.mail.boards import Board, messages_on
from mudserv.game.mail.mailboxes import MAX_SUBJECT, Letter, deliver
from mudserv.game.notes.records import Note, Readers
from mudserv.game.staff.bans import Ban, Bans, host_target
from mudserv.importers.players.records import OldBan, OldClan, OldGame, OldHouse, OldMessage, Who
from mudserv.server.store.rows import HeldBy

_STAFF_WORDS: Final = frozenset({"imm", "imms", "immortal", "immortals", "god", "gods"})
_MAX_TAG: Final = 12
_LAST_DATE: Final = 2**32
_EARLIER: Final = "brought by an earlier run"
_OCTETS = re.compile(r"((?:[0-9]{1,3}\.){0,3}[0-9]{1,3})(?:\.\*|[.*])*")


class Community:
    def __init__(self, to: Destination, game: OldGame, people: People) -> None:
        self._to = to
        self._world = to.world
        self._report = to.report
        self._words = to.translator
        self._game = game
        self._people = people
        self._clans = to.world.part(Clans)

    def bring(self) -> None:
        self._bring_clans()
        self._bring_houses()
        for message in self._game.messages:
            why = self._post(message)
            self._report.left(f"{message.kind}s", why)
        for ban in self._game.bans:
            self._ban(ban)
        for line in self._game.passed_over:
            self._report.add(FILES, line)

    def _name(self, who: Who | None) -> str:
        return who if isinstance(who, str) else self._people.old_names.get(who or 0, "")

    def _id(self, who: Who | None) -> int | None:
        return self._to.id_of(self._name(who).strip())

    # Clans

    def _clan_named(self, name: str) -> Clan | None:
        return self._clans.by_id.get(self._to.ledger.clans.get(name.lower(), -1))

    def _bring_clans(self) -> None:
        """ROM's are in its source, and so are known only by their members."""
        old = {name.lower(): OldClan(name=name) for name in self._people.clans.values() if name}
        old |= {clan.name.lower(): clan for clan in self._game.clans}
        for key, clan in old.items():
            if key in self._to.ledger.clans:
                self._report.left("clans", _EARLIER)
            else:
                self._to.ledger.clans[key] = self._found(clan).id
                self._report.brought("clans")
        ranks = {
            (key, self._id(name)): rank
            for key, clan in old.items()
            for names, rank in ((clan.officers, Rank.OFFICER), ([clan.leader], Rank.LEADER))
            for name in names
        }
        for player_id, name in self._people.clans.items():
            if joined := self._clan_named(name):
                rank = ranks.get((name.lower(), player_id), Rank.MEMBER)
                self._to.in_turn(self._clans.enroll, joined, player_id, rank)
            elif self._clans.of(player_id):
                self._to.in_turn(self._clans.withdraw, player_id)

    def _found(self, old: OldClan) -> Clan:
        name = self._words.line(old.name)
        words = re.findall("[A-Za-z][A-Za-z0-9]+", self._words.line(old.tag) or name) or ["Clan"]
        word = words[-1][:_MAX_TAG]
        tags = (f"{word[: _MAX_TAG - len(str(n))]}{n}" if n > 1 else word for n in count(1))
        clan = self._clans.create(name, next(tag for tag in tags if not self._clans.named(tag)))
        titles = {Rank.LEADER: old.leader_title, Rank.OFFICER: old.officer_title}
        clan.titles = {rank: self._words.line(title) for rank, title in titles.items() if title}
        clan.motto = self._words.line(old.motto)
        self._clans.save(clan)
        return clan

    # Houses

    def _bring_houses(self) -> None:
        lying = self._floors()
        for house in self._game.houses:
            if why := self._obstacle(house, lying[house.room]):
                items = count_items(house.items)
                self._report.left("houses", why)
                self._report.left("items", f"house: {why}", items)
                self._report.add(NOT_BROUGHT, f"house {house.room}: {why} ({items:,} items)")
            else:
                self._furnish(house)
        gone = self._to.ledger.houses.keys() - {house.room for house in self._game.houses}
        for room in sorted(gone):
            self._report.add(NOT_BROUGHT, f"house {room} has gone there, but is left as it is here")

    def _floors(self) -> dict[int, set[int]]:
        """The items in each room, at any depth."""
        rows = {row.id: row for row in self._to.database.floors()}
        lying: dict[int, set[int]] = defaultdict(set)
        for item_id, row in rows.items():
            while row.held_by == HeldBy.ITEM:
                row = rows[row.holder]
            lying[row.holder].add(item_id)
        return lying

    def _obstacle(self, house: OldHouse, lying: set[int]) -> str:
        """To refill a house from which something has been taken would make two of that."""
        earlier = self._to.ledger.houses.get(house.room)
        if house.room not in self._to.catalog.rooms:
            return "the world has no such room"
        if earlier is None:
            taken = self._world.records.get(House, str(house.room)) is not None
            return "the room is already a house here" if taken else ""
        owner = self._id(house.owner)
        if owner is not None and owner not in self._people.clans:
            return "its owner is left as they are here"
        return "" if lying == set(earlier) else "it has been used here since"

    def _furnish(self, old: OldHouse) -> None:
        to, room = self._to, old.room
        to.items.items |= dict.fromkeys(to.ledger.houses.get(room, ()))
        to.ledger.houses[room] = write_items(to, old.items, HeldBy.ROOM, room, f"house {room}").ids
        if old.owner is not None or old.clan:
            guests = [each for each in map(self._id, old.guests) if each is not None]
            clan = self._clan_named(old.clan)
            house = House(self._id(old.owner), guests, clan.id if clan else None)
            set_house(self._world, room, house)
        self._report.brought("houses")

    # Messages

    def _post(self, old: OldMessage) -> str:
        """Returns why it is not brought, or nothing if it is."""
        readers = self._readers(old)
        if old.kind == "letter" and not readers.characters:
            return "its recipient is gone"
        if not self._to.ledger.enter(old):
            return _EARLIER
        world, text = self._world, self._words.plain(old.text)
        author = self._words.line(self._name(old.author)) or "someone"
        subject = self._words.line(old.subject) or text.partition("\n")[0][:MAX_SUBJECT]
        at = max(0, min(old.at, _LAST_DATE))
        letter = Letter(author, subject, text, at, self._id(old.author))
        if old.kind == "letter":
            for recipient in readers.characters:
                deliver(world, recipient, letter)
        elif isinstance(old.place, int):
            world.records.put(str(old.place), Board([*messages_on(world, old.place), letter]))
        else:
            note = Note(
                world.new_id(), old.place, readers, author, subject, text, at, letter.author_id
            )
            world.records.put(str(note.id), note)
        return ""

    def _readers(self, old: OldMessage) -> Readers:
        words = {each.lower() for each in old.to if isinstance(each, str)}
        clans = filter(None, map(self._clan_named, sorted(words)))
        return Readers(
            everyone="all" in words,
            staff=not _STAFF_WORDS.isdisjoint(words),
            characters=tuple(dict.fromkeys(filter(None, map(self._id, old.to)))),
            clans=tuple(clan.id for clan in clans),
        )

    # Bans

    def _ban(self, old: OldBan) -> None:
        if (target := network_of(old.site) or host_target(old.site)) is None:
            why = "neither a host's name nor the start of an address"
            self._report.left("bans", why)
            self._report.add(NOT_BROUGHT, f"the ban on {old.site}: {why}")
        elif self._to.ledger.enter(old):
            by, reason = self._words.line(old.by) or OLD_GAME, self._words.line(old.reason)
            until = old.until if old.until and old.until < _LAST_DATE else None
            ban = Ban(reason, by, until, only_new=old.only_new)
            bans = self._world.part(Bans)
            if not (old.only_new and self._world.records.get(Ban, target)):
                bans.add(target, ban)
            self._report.brought("bans")
        else:
            self._report.left("bans", _EARLIER)


def network_of(site: str) -> str | None:
    """Those games ban the start of an address, such as `10.1.` or `10.1.*`."""
    if found := _OCTETS.fullmatch(site):
        octets = [str(int(each)) for each in found[1].split(".")]
        site = f"{'.'.join([*octets, '0', '0', '0'][:4])}/{8 * len(octets)}"
    try:
        return str(ip_network(site, strict=False))
    except ValueError:
        return None
