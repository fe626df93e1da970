"""The codes that mean something else in ROM's prompt."""

from typing import Final

from mudserv.engine.world import Player, World
from mudserv.game.characters.attributes import leaning
from mudserv.game.display.prompt import Code, PromptCode, open_exits

_SILVER_IN_GOLD: Final = 100
_KNOWS_ALIGNMENT: Final = 10
"""The level from which alignment is a number."""


def _exits(world: World, player: Player) -> str:
    ways = open_exits(world, player) if player.can_see(player.room) else "?"
    return ways if ways == "none" else ways.upper().replace(" ", "")


def _alignment(world: World, player: Player) -> object:
    return player.alignment if player.level >= _KNOWS_ALIGNMENT else leaning(player)


CODES: Final = (
    PromptCode("g", Code("gold", lambda world, player: player.gold // _SILVER_IN_GOLD)),
    PromptCode("s", Code("silver", lambda world, player: player.gold % _SILVER_IN_GOLD)),
    PromptCode("e", Code("the open exits", _exits)),
    PromptCode("a", Code("alignment", _alignment)),
)
