"""Decides what becomes of each old character, and gives them their account and role."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Final, NamedTuple

from mudserv.app.migration import report as sections
from mudserv.app.migration.additions import Additions
from mudserv.app.migration.belongings import count_items
from mudserv.app.migration.characters import CharacterWriter
from mudserv.app.migration.destination import Destination
from mudserv.engine.content.problems import Unreadable
from mudserv.engine.text import printable
from mudserv.engine.world import Player, Role
from mudserv.game.accounts.records import Password, account_of, set_password
from mudserv.game.characters.migrated import Unplayed
from mudserv.game.communication.whois import record_visit
from mudserv.game.staff.bans import Ban, Bans
from mudserv.game.staff.grants import set_zones
from mudserv.game.tuning import tuning
from mudserv.importers.players.folder import cause_of
from mudserv.importers.players.records import Entry, OldCharacter, OldGame, StaffLevels
from mudserv.server.accounts.old_passwords import stores_plain_text, wrap

Progress = Callable[[Sequence[Any], str], Iterable[Any]]

OLD_GAME: Final = "the old game"
"""Who made a ban, where no name was saved."""

_ROWS_AT_ONCE: Final = 5000
_SURELY_HASHED = re.compile(r"\$\w+\$\S{8}|[\w+/=.]{32}|[*!]+$")
"""A fork's own kind of hash must lock an account, and never pass for the password itself."""
_PLAYED: Final = "has played here since"


class _Immortal(NamedTuple):
    level: int
    """The one that they act with."""
    id: int
    zone: int | None
    last_seen: float | None


def _role_at(level: int, staff: StaffLevels) -> Role:
    """The lower half build, the upper half are admins, and the top level owns the game."""
    if level >= staff.top:
        return Role.OWNER
    return Role.ADMIN if level >= max(staff.first + 1, sum(staff) // 2) else Role.BUILDER


class People:
    def __init__(self, to: Destination, game: OldGame, additions: Additions) -> None:
        self._to = to
        self._game = game
        self._report = to.report
        self._writer = CharacterWriter(to, additions)
        self._staff = game.staff
        self._seen: set[str] = set()
        self._passwords: dict[str, str] = {}
        self._immortals: list[_Immortal] = []
        self._highest = 0
        self.old_names = {each.id: each.name for each in game.entries if each.id is not None}
        self.clans: dict[int, str] = {}
        """Of everyone who has been written, by id. It is empty for one who is in none."""

    def bring(self, progress: Progress) -> None:
        for entry in progress(self._game.entries, "Characters"):
            self._bring(entry)
            if len(self._to.items) + len(self._to.world.tracker.changes) >= _ROWS_AT_ONCE:
                self._to.save()
        self._to.save()
        for name in [each for each in self._to.ledger.characters if each not in self._seen]:
            self._remove(name)
        self._appoint()
        self._give_passwords(progress)

    def _bring(self, entry: Entry) -> None:
        name = printable(entry.name)
        try:
            old = entry.read()
        except Unreadable as failure:
            self._hold(name, cause_of(failure))
            return
        if old.name.lower() == name.lower():
            name = printable(old.name)
        else:
            old.gone = old.gone or f"a copy of the file of {old.name}"
        if old.id is not None and not old.gone:
            self.old_names[old.id] = name
        if why := old.gone or self._obstacle(name):
            self._leave(name, old, why)
        else:
            self._write(name, old)

    def _obstacle(self, name: str) -> str:
        """Why the character of that name cannot be written, if they cannot."""
        if name.lower() in self._seen:
            return "a second record with the same name"
        self._seen.add(name.lower())
        if name.lower() not in self._to.ledger.characters:
            return "another has the name here" if name.lower() in self._to.world.roster else ""
        if (player_id := self._to.id_of(name)) is None:
            return "deleted here"
        return "" if self._to.stored(player_id)[0].has(Unplayed) else _PLAYED

    def _leave(self, name: str, old: OldCharacter, why: str) -> None:
        items = count_items(old.items) + sum(count_items(pet.items) for pet in old.pets)
        coins = max(0, old.gold) + max(0, old.bank)
        for what, count in (("characters", 1), ("items", items), ("coins", coins)):
            self._report.left(what, why if what == "characters" else f"owner: {why}", count)
        self._report.add(sections.NOT_BROUGHT, f"{name}: {why} ({items:,} items, {coins:,} coins)")

    def _hold(self, name: str, cause: str) -> None:
        """An earlier migration's copy is better than none, and is kept."""
        self._report.left("characters", "a damaged file, whose items and coins are not counted")
        if self._obstacle(name) or name.lower() in self._to.ledger.characters:
            self._report.add(sections.NOT_BROUGHT, f"{name} is left as they are here: {cause}")
        else:
            self._writer.beginner(self._enter(name), name)
            self._report.add(sections.HELD, f"{name}: {cause}")

    def _enter(self, name: str) -> int:
        player_id = self._to.ledger.characters[name.lower()] = self._to.world.new_id()
        self._to.world.roster.enter(player_id, name)
        return player_id

    def _write(self, name: str, old: OldCharacter) -> None:
        to = self._to
        if (player_id := to.id_of(name)) is None:
            player_id = self._enter(name)
        else:
            to.items.items |= dict.fromkeys(to.stored(player_id)[1])
        # Staff may have renamed them here.
        player = self._writer.write(player_id, to.world.roster.name_of(player_id) or name, old)
        self._report.brought("characters")
        self._passwords[name] = old.password
        self.clans[player_id] = old.clan
        self._highest = max(self._highest, old.level)
        last_seen = max(0, min(old.last_seen, to.world.date())) if old.last_seen else None
        record_visit(to.world, player, last_seen)
        if (level := old.trust or old.level) >= self._staff.first:
            self._immortals.append(_Immortal(level, player_id, old.zone, last_seen))
        self._shut_out(player, old)

    def _shut_out(self, player: Player, old: OldCharacter) -> None:
        bans = self._to.world.part(Bans)
        ban = bans.on_name(player.name)
        if old.denied and ban is None:
            bans.add(player.name, Ban("denied access", OLD_GAME))
        elif not old.denied and ban is not None and ban.by == OLD_GAME:
            bans.remove(player.name)
        for state, holds in (("denied", old.denied), ("frozen", old.frozen), ("muted", old.muted)):
            if holds:
                self._report.add(sections.SHUT_OUT, f"{player.name}: {state}")

    def _remove(self, name: str) -> None:
        """The old game has deleted someone whom an earlier migration brought."""
        to = self._to
        if (player_id := to.id_of(name)) is None:
            return
        player, _ = to.stored(player_id)
        if player.has(Unplayed):
            to.in_turn(to.world.delete_player, player)
            del to.ledger.characters[name]
            self._report.add(sections.NOT_BROUGHT, f"{player.name} has gone, here as there")

    def _appoint(self) -> None:
        """In a fork with more levels, the stock ones of staff are mere players'."""
        if self._highest > self._staff.top and self._to.ledger.staff is None:
            doubt = f"there is a level {self._highest}, where {self._staff.top} is usually the top"
            advice = "so nobody has a role: run this again with --staff-levels FIRST-TOP"
            self._report.add(sections.STAFF, f"{doubt}, {advice}")
            return
        world, zones = self._to.world, self._to.catalog.zones
        if (hero := self._staff.first - 1) > (top := tuning(world).progress.top_level):
            advice = "set progress.top_level in rules/combat.toml"
            self._report.add(
                sections.CHANGED, f"levels ran to {hero}, and end at {top} here: {advice}"
            )
        for level, player_id, zone, last_seen in sorted(
            self._immortals, key=lambda one: -one.level
        ):
            player, _ = self._to.stored(player_id)
            player.role = _role_at(level, self._staff)
            world.save(player)
            record_visit(world, player, last_seen)
            self._report.add(sections.STAFF, f"{player.name}: level {level}, now {player.role}")
            if player.role is Role.BUILDER and zone is not None and zone in zones:
                set_zones(world, player.name, {zone})

    def _give_passwords(self, progress: Progress) -> None:
        fields, world = dict(self._replaceable()), self._to.world
        plain = stores_plain_text(self._passwords)

        def wrapping(field: str) -> Password | None:
            is_plain = plain and not _SURELY_HASHED.match(field)
            return wrap(field, plain=is_plain, doubles_dollars=self._game.doubles_dollars)

        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            wrapped = pool.map(wrapping, fields.values())
            for player_id, password in zip(
                progress(list(fields), "Passwords"), wrapped, strict=True
            ):
                set_password(world, player_id, password)
                if password is None:
                    why = "locked, as its password is blank or of no known kind"
                    self._report.add(sections.SHUT_OUT, f"{world.roster.name_of(player_id)}: {why}")
        finally:
            pool.shutdown(cancel_futures=True)

    def _replaceable(self) -> Iterator[tuple[int, str]]:
        """A password that was set here stays, and so does that of an account that was joined."""
        for name, field in self._passwords.items():
            player_id = self._to.ledger.characters[name.lower()]
            account = account_of(self._to.world, player_id)
            is_old = account.password is None or account.password.old_scheme is not None
            if is_old and account.characters == [player_id]:
                yield player_id, field
