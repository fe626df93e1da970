"""The codes that mean something else in ROM's prompt."""

from typing import Final

from mudserv.engine.content.terms import Currency
from mudserv.engine.world import Player, World
from mudserv.game.characters.attributes import leaning
from mudserv.game.display.prompt import Code, PromptCode, open_exits

_KNOWS_ALIGNMENT: Final = 10
"""The level from which alignment is a number."""


def _gold_worth(world: World) -> int:
    """A game that came from Merc or SMAUG has no silver."""
    return world.terms.currencies[Currency.GOLD].coins.get("gold", 1)


def _exits(world: World, player: Player) -> str:
    ways = open_exits(world, player) if player.can_see(player.room) else "?"
    return ways if ways == "none" else ways.upper().replace(" ", "")


def _alignment(world: World, player: Player) -> object:
    return player.alignment if player.level >= _KNOWS_ALIGNMENT else leaning(player)


CODES: Final = (
    PromptCode("g", Code("gold", lambda world, player: player.gold // _gold_worth(world))),
    PromptCode("s", Code("silver", lambda world, player: player.gold % _gold_worth(world))),
    PromptCode("e", Code("the open exits", _exits)),
    PromptCode("a", Code("alignment", _alignment)),
)
