"""The spells, skills and magic things that fit a target or the moment."""

from collections.abc import Iterator
from typing import Final

from mudserv.engine.content.terms import ItemKind
from mudserv.engine.dispatch import Turn
from mudserv.engine.world import Character, Item, Player
from mudserv.game.characters.pvp import answerable
from mudserv.game.characters.skills import proficiency
from mudserv.game.clients.actions import (
    Action,
    Priority,
    Thing,
    action_on,
    moment_actions,
    name_of,
    thing_actions,
)
from mudserv.game.combat.actions import is_fair_game
from mudserv.game.magic.book import Ability, Aim, Book
from mudserv.game.magic.help import cost_of
from mudserv.game.ruleset import formulas
from mudserv.game.targets import pinned

_DEVICES: Final = {
    ItemKind.POTION: "quaff",
    ItemKind.SCROLL: "recite",
    ItemKind.WAND: "zap",
    ItemKind.STAFF: "brandish",
}
_AT_A_FOE: Final = (Aim.FOE, Aim.FOE_OR_ITEM)
_UNAIMED: Final = (Aim.SELF, Aim.FRIEND, Aim.FRIENDS, Aim.FRIEND_OR_ITEM)


def _known(turn: Turn, *aims: Aim) -> Iterator[Ability]:
    fighting = turn.actor.opponent is not None
    for each in turn.world.part(Book).all.values():
        fits = each.aim in aims and not (fighting and (each.ambush or not each.in_fight))
        if fits and proficiency(turn.world, turn.actor, each.name):
            yield each


def _using(
    turn: Turn, ability: Ability, target: Thing | None, rank: Priority = Priority.USUAL
) -> Action:
    cost = cost_of(ability, formulas(turn.world).mana_cost(turn.actor, ability.name))
    line = ability.verb if ability.is_skill else f"cast '{ability.name}'"
    detail = ", ".join(filter(None, (name_of(turn, target) if target else "", cost)))
    line += f" {pinned(target)}" if target else ""
    return Action(ability.name.capitalize(), detail, line, rank)


@moment_actions
def casting(turn: Turn) -> Iterator[Action]:
    actor, foe = turn.actor, turn.actor.opponent
    if foe is not None:
        seen = foe if actor.can_see(foe) else None
        for each in _known(turn, *_AT_A_FOE, Aim.FOES):
            yield _using(turn, each, seen if each.aim.at_one_foe else None, Priority.FIRST)
        potions = {item.name: item for item in actor.items if item.proto.kind == ItemKind.POTION}
        yield from (action_on(turn, "quaff", one) for one in potions.values() if actor.can_see(one))
    for each in _known(turn, *_UNAIMED):
        if not each.does("rescue"):
            yield _using(
                turn, each, None, Priority.USUAL if each.does("heal") else Priority.UNLIKELY
            )


@thing_actions(Character)
def casting_on(turn: Turn, one: Character) -> Iterator[Action]:
    if isinstance(answerable(one), Player):
        for each in _known(turn, Aim.FRIEND, Aim.FRIEND_OR_ITEM):
            yield _using(turn, each, one)
    if is_fair_game(turn, one):
        yield from (_using(turn, each, one, Priority.LIKELY) for each in _known(turn, *_AT_A_FOE))


@thing_actions(Item)
def using(turn: Turn, item: Item) -> Iterator[Action]:
    if item.holder is turn.actor:
        if verb := _DEVICES.get(item.proto.kind):
            yield action_on(turn, verb, item, Priority.FIRST)
        for each in _known(turn, Aim.ITEM, Aim.FRIEND_OR_ITEM):
            yield _using(turn, each, item, Priority.UNLIKELY)
