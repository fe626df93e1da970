"""Who may not play: names, networks, hosts, and under a wizlock everyone but staff."""

import re
from collections import Counter
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from itertools import takewhile
from math import ceil, inf
from typing import ClassVar, Final

from msgspec.structs import replace

from mudserv.engine.world import (
    STAFF,
    BaseSession,
    Facet,
    Player,
    Refused,
    World,
    reaction,
)
from mudserv.game.accounts.records import (
    WHOLE_ACCOUNT,
    Account,
    LeftAccount,
    account_named,
    account_of,
    split_target,
)
from mudserv.game.staff.on_duty import staff_present
from mudserv.game.staff.ports import StaffService
from mudserv.game.targets import character_id_of

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

BANNED: Final = "You have been banned from this game."

HOST: Final = "host:"
"""Begins a target that is a host's name, with `*` where that is open-ended."""

_HOST_PATTERN = re.compile(r"(?=.*[a-z])\*?[a-z0-9._-]{1,253}\*?")
_SUBSCRIBER_PREFIX: Final = 64
"""One IPv6 subscriber holds at least this much, and can use any address in it."""
_WHOLE_GAME: Final = "game"


class Ban(Facet):
    """Its record's key is a character's id (`#7`), or else its target in lower case."""

    key: ClassVar[str] = "bans"

    reason: str = ""
    by: str = ""
    until: float | None = None
    """By the world's clock. None is for ever."""
    whole_account: bool = False
    """It also covers the character's fellows on their account, except those who are staff."""
    inherited: bool = False
    """It named a fellow who has been removed, so it spares this character too if they are staff."""
    only_new: bool = False
    """On a network or a host: it stops only the making of new characters."""

    @property
    def term(self) -> str:
        """Words to follow "banned"."""
        scope = " for new characters" if self.only_new else ""
        if self.until is None:
            return scope
        return f"{scope} until {datetime.fromtimestamp(self.until, UTC):%Y-%m-%d %H:%M} UTC"

    def refusal(self, subject: str) -> Refused:
        reason = f": {self.reason}" if self.reason else "."
        return Refused("{subject} is banned from this game{why}", subject=subject, why=reason)


class Wizlock(Facet):
    key: ClassVar[str] = "wizlock"


@lru_cache(maxsize=16384)  # A ban on a wide network is tried on many players.
def parse_address(text: str) -> Address | None:
    """None for what is no IP address, such as the peer of a UNIX socket."""
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def source_of(text: str) -> str:
    """What an address counts as, for limits and bans: itself, or its IPv6 /64."""
    address = parse_address(text)
    if address is None:
        return text
    if address.version == 4:
        return f"{address}/32"  # Making a network would be a quarter of the cost of a hang-up.
    return str(ip_network((address, _SUBSCRIBER_PREFIX), strict=False))


class Bans:
    """Get it with `world.part(Bans)`. A target is a name, `account:NAME`, a network or a host.

    Changes take effect even while saving fails, and are saved once it works again.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._records, self._tracker = world.records, world.tracker
        # A look-up tries each prefix length in use, so it does not grow with the list.
        self._prefixes = Counter(_prefix(key) for key in self._records.all(Ban))
        self._hosts = {key for key in self._records.all(Ban) if key.startswith(HOST)}

    def all(self) -> dict[str, Ban]:
        return {key: ban for key, ban in self._records.all(Ban).items() if self._in_force(key)}

    def described(self) -> list[str]:
        return [
            f"{self._listed(key)}{ban.term}, by {ban.by or 'staff'}: "
            f"{ban.reason or 'no reason given'}"
            for key, ban in self.all().items()
        ] or ["Nobody is banned."]

    def players_under(self, target: str) -> list[Player]:
        """Those in the game whom a ban on it would cover."""
        name, whole = split_target(target)
        if whole and (account := account_named(self._world, name)):
            present = filter(None, map(self._world.player, account.characters))
            return [each for each in present if self.on_player(each)]
        players = self._world.players
        if name.lower() in self._world.roster:
            return [players[name.lower()]] if name.lower() in players else []
        if "/" not in (key := _key(name)) or not players:
            return []
        network, desk = ip_network(key), self._world.port(StaffService)
        near = (session for start in _written_starts(network) for session in desk.sessions(start))
        sessions = (session for session in near if _is_in(session, network))
        return [player for player in map(desk.player_on, sessions) if player and player.present]

    def staff_under(self, target: str) -> list[Player]:
        """Those of `players_under` a network who have a role."""
        if "/" not in (key := _key(target)):
            return []
        network = ip_network(key)
        return [each for each in staff_present(self._world) if _is_in(each.session, network)]

    def add(self, target: str, ban: Ban) -> str:
        """Returns the target as it is listed. Nobody who is connected is put out by this."""
        key = self._record_key(target)
        ban = replace(ban, whole_account=split_target(target)[1])
        is_new = self._records.get(Ban, key) is None
        self._records.put(key, ban, durable=self._tracker.working)
        self._prefixes[_prefix(key)] += is_new
        if key.startswith(HOST):
            self._hosts.add(key)
        return self._listed(key)

    def remove(self, target: str) -> str:
        key = self._record_key(target)
        if self._records.get(Ban, key) is None:
            raise Refused("{target} is not banned.", target=self._listed(key))
        listed = self._listed(key)
        self._records.delete(Ban, key, durable=self._tracker.working)
        self._prefixes -= Counter([_prefix(key)])
        self._hosts.discard(key)
        return listed

    def on_name(self, name: str) -> Ban | None:
        """The ban on the character of that name, or on the name itself if nobody has it."""
        return self._in_force(self._record_key(name))

    def on_account(self, account: Account) -> Ban | None:
        bans = (self._in_force(f"#{each}") for each in account.characters)
        return next((ban for ban in bans if ban is not None and ban.whole_account), None)

    def on_player(self, player: Player) -> Ban | None:
        """A ban on an account spares its staff, whose rank nobody checked."""
        ban = self._in_force(f"#{player.id}")
        if player.role.rights & STAFF:
            return None if ban and ban.inherited else ban
        return ban or self.on_account(account_of(self._world, player.id))

    def on_address(self, text: str, *, new: bool = False) -> Ban | None:
        """`new` is for one who wants to make a character."""
        if not self._prefixes or (address := parse_address(text)) is None:
            return None
        for version, length in self._prefixes:
            if version == address.version:
                network = ip_network((address, length), strict=False)
                if (ban := self._in_force(str(network))) and (new or not ban.only_new):
                    return ban
        return None

    @property
    def need_hosts(self) -> bool:
        """Whether any ban is on a host's name. Without one, no name is looked up."""
        return any(map(self._in_force, self._hosts))

    def on_host(self, name: str, *, new: bool = False) -> Ban | None:
        keys = sorted(key for key in self._hosts if fnmatchcase(HOST + name, key))
        bans = filter(None, map(self._in_force, keys))
        return next((ban for ban in bans if new or not ban.only_new), None)

    @property
    def wizlocked(self) -> bool:
        """Whether only staff may come in."""
        return self._records.get(Wizlock, _WHOLE_GAME) is not None

    def set_wizlock(self, locked: bool) -> None:
        if locked:
            self._records.put(_WHOLE_GAME, Wizlock(), durable=self._tracker.working)
        else:
            self._records.delete(Wizlock, _WHOLE_GAME, durable=self._tracker.working)

    def _record_key(self, target: str) -> str:
        name, whole = split_target(target)
        if whole or name.lower() in self._world.roster:
            return f"#{character_id_of(self._world, name)}"
        return _key(target)

    def _listed(self, key: str) -> str:
        name = self._world.roster.name_of(int(key[1:])) if key.startswith("#") else None
        ban = self._records.get(Ban, key)
        return (WHOLE_ACCOUNT if ban and ban.whole_account else "") + (name or key).lower()

    def _in_force(self, key: str) -> Ban | None:
        ban = self._records.get(Ban, key)
        if ban is not None and ban.until is not None and ban.until <= self._world.date():
            return None
        return ban


@reaction(LeftAccount)
def keep_ban_after_removal(world: World, left: LeftAccount) -> None:
    """The name stays banned. So does a banned account, through its least banned character."""
    records = world.records
    if (ban := records.get(Ban, key := f"#{left.id}")) is None:
        return
    records.delete(Ban, key)
    if not ban.inherited:
        records.put(left.name.lower(), replace(ban, whole_account=False))
    if ban.whole_account and left.others:
        end, heir = min((_end(records.get(Ban, f"#{each}")), each) for each in left.others)
        if end < _end(ban):
            records.put(f"#{heir}", replace(ban, inherited=True))


def _end(ban: Ban | None) -> float:
    if ban is None:
        return -inf
    return inf if ban.until is None else ban.until


def host_target(pattern: str) -> str | None:
    """Returns None unless it is the name of a host, or the start, end or middle of one."""
    return HOST + pattern.lower() if _HOST_PATTERN.fullmatch(pattern.lower()) else None


def _key(target: str) -> str:
    if target.lower().startswith(HOST) and (host := host_target(target[len(HOST) :])):
        return host
    if target.isalnum() and target[0].isalpha():
        return target.lower()
    try:
        return str(ip_network(source_of(target), strict=False))
    except ValueError:
        words = "'{target}' is not a name, an address or a network. A host is as in host:*.example."
        raise Refused(words, target=target) from None


def _is_in(session: BaseSession | None, network: Network) -> bool:
    address = parse_address(session.address) if session else None
    return address is not None and address in network


def _written_starts(network: Network) -> list[str]:
    """Every address in it begins with one of these."""
    if network.version == 6:
        groups = network.network_address.exploded.split(":")[: network.prefixlen // 16]
        written = (group.lstrip("0") for group in groups)
        return [":".join(takewhile(bool, written))]  # Zeros may be left out.
    octets = min(ceil(network.prefixlen / 8), 3)
    blocks = network.subnets(new_prefix=max(network.prefixlen, 8 * octets))
    return ["".join(f"{n}." for n in each.network_address.packed[:octets]) for each in blocks]


def _prefix(key: str) -> tuple[int, int]:
    """The IP version and prefix length of a network's key; zeros for a name's."""
    if "/" not in key:
        return 0, 0
    network = ip_network(key)
    return network.version, network.prefixlen
