"""Whom one can fight, and whom help."""

from collections.abc import Iterator

from mudserv.engine.dispatch import Turn
from mudserv.engine.world import Character, Mob
from mudserv.game.characters.pvp import may_harm
from mudserv.game.clients.actions import Action, Priority, action_on, thing_actions
from mudserv.game.shopkeepers import keeps_shop


def is_fair_game(turn: Turn, one: Character) -> bool:
    keeper = isinstance(one, Mob) and keeps_shop(turn.world, one)
    return not keeper and may_harm(turn.world, turn.actor, one)


@thing_actions(Character, "kill", "consider", "assist", "diagnose")
def fighting(turn: Turn, one: Character) -> Iterator[Action]:
    if is_fair_game(turn, one):
        yield action_on(turn, "consider", one, Priority.LIKELY)
        if one is not turn.actor.opponent:
            yield action_on(turn, "kill", one, Priority.LIKELY)
    if one.opponent is not None:
        yield action_on(turn, "diagnose", one)
        if one is not turn.actor and is_fair_game(turn, one.opponent):
            yield action_on(turn, "assist", one)
