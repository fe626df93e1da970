"""MSSP: the facts about a MUD that listing sites collect."""

from typing import Final

from mudserv import __version__
from mudserv.engine.world import World
from mudserv.frontends.telnet import codes, msdp
from mudserv.game.tuning import classes

_RECOUNT_SECONDS: Final = 5
_SUPPORTED: Final = (
    "ANSI",
    "UTF-8",
    "XTERM 256 COLORS",
    "XTERM TRUE COLORS",
    "GMCP",
    "MCCP",
    "MSDP",
    "MXP",
)


class ServerStatus:
    def __init__(self, world: World, name: str, from_operator: dict[str, str]) -> None:
        self._world = world
        self._from_operator = {key.upper(): value for key, value in from_operator.items()}
        self.facts: dict[str, object] = {
            "NAME": name,
            "UPTIME": int(world.clock()),
            "CODEBASE": f"mudserv {__version__}",
            "FAMILY": "Custom",
            "CHARSET": "UTF-8",
            **dict.fromkeys(_SUPPORTED, 1),
        }
        self._hidden: list[str] = []
        self._counted_at = float("-inf")

    def report(self) -> bytes:
        catalog = self._world.catalog
        live = {
            "PLAYERS": self._visible_players(),
            "AREAS": len(catalog.zones),
            "ROOMS": len(catalog.rooms),
            "MOBILES": len(catalog.mobs),
            "OBJECTS": len(catalog.items),
            "CLASSES": len(classes(self._world)),
        }
        variables = self.facts | self._from_operator | live
        return codes.subnegotiation(codes.MSSP, msdp.encoded(variables))

    def _visible_players(self) -> int:
        # Many clients ask as they connect, so a search each time would make logins quadratic.
        players, now = self._world.players, self._world.clock()
        if abs(now - self._counted_at) >= _RECOUNT_SECONDS:
            self._counted_at = now
            self._hidden = [name for name, player in players.items() if player.staff_invisible]
        return len(players) - sum(name in players for name in self._hidden)
