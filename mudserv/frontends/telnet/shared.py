"""What all telnet connections share."""

from functools import lru_cache
from weakref import WeakValueDictionary

from msgspec import Struct

from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.text.charsets import Charset
from mudserv.engine.world import Rights
from mudserv.engine.world.rulebook import Rulebook, declared_in
from mudserv.frontends.telnet import gmcp, packages
from mudserv.frontends.telnet.mssp import ServerStatus
from mudserv.frontends.telnet.profile import Format, TelnetProfile
from mudserv.server.net.limiter import ConnectionLimiter


class TelnetSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    charset: Charset = "utf-8"
    """For clients that do not name theirs. Older clients often use "latin-1"."""
    mssp: dict[str, str] = {}
    """More for MUD listings to show, such as { GENRE = "Fantasy", LANGUAGE = "English" }."""


class Shared:
    def __init__(self, limiter: ConnectionLimiter, settings: TelnetSettings) -> None:
        world = limiter.lobby.scheduler.world
        self.limiter = limiter
        self.settings = settings
        self.status = ServerStatus(world, limiter.lobby.name, settings.mssp)
        own = Rulebook(declared_in(packages)).all(gmcp.GmcpOut)
        # A plugin's message replaces ours of the same name.
        by_name = {each.name: each for each in (*own, *world.rulebook.all(gmcp.GmcpOut))}
        self.outgoing = list(by_name.values())
        self.every_gmcp_name = tuple(by_name)
        self.incoming = {each.name.lower(): each for each in world.rulebook.all(gmcp.GmcpIn)}
        self.packages_named = lru_cache(maxsize=256)(self._packages_named)
        self._verbs = world.part(Dispatcher).verbs(Rights.PLAYER).by_name.keys() - {"quit"}
        self._profiles: WeakValueDictionary[Format, TelnetProfile] = WeakValueDictionary()
        self.first_profile = self.profile_for(Format(0, 0, settings.charset, False, frozenset()))

    def advertise(
        self, *, port: int | None = None, tls_port: int | None = None, hostname: str | None = None
    ) -> None:
        """Tell MSSP where the game is listening."""
        facts = {"PORT": port, "SSL": tls_port, "TLS": tls_port, "HOSTNAME": hostname}
        self.status.facts |= {name: value for name, value in facts.items() if value}

    def profile_for(self, wanted: Format) -> TelnetProfile:
        profile = self._profiles.get(wanted)
        if profile is None:
            profile = self._profiles[wanted] = TelnetProfile(wanted, self._verbs)
        return profile

    def _packages_named(self, names: tuple[str, ...]) -> frozenset[gmcp.GmcpOut]:
        return frozenset(each for each in self.outgoing if each.name in names)
