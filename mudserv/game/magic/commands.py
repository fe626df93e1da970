"""Spells, and the things that hold them."""

from typing import Final

from mudserv.engine.content.terms import ItemKind, Position
from mudserv.engine.dispatch import Dispatcher, Turn, commands_under
from mudserv.engine.world import Character, Item, Refused
from mudserv.game.characters import skills
from mudserv.game.magic import casting
from mudserv.game.magic.aiming import find_target, parse_spell
from mudserv.game.magic.devices import invoke
from mudserv.game.targets import PHRASE, find

command = commands_under("magic")

_USES: Final = {
    ItemKind.LIGHT: "hold",
    ItemKind.WEAPON: "wield",
    ItemKind.ARMOR: "wear",
    ItemKind.WORN: "wear",
    ItemKind.FOOD: "eat",
    ItemKind.PILL: "eat",
    ItemKind.POTION: "quaff",
    ItemKind.SCROLL: "recite",
    ItemKind.WAND: "hold",
    ItemKind.STAFF: "hold",
    ItemKind.DRINK_CONTAINER: "drink",
    ItemKind.CONTAINER: "look in",
}


@command("cast <words:text>", aliases=("c",), position=Position.STANDING)
def cast(turn: Turn, words: str) -> None:
    """Cast a spell: <command>cast 'magic missile' rat</>.

    The quotes can be left out, and each word cut short: <command>c m m rat</>. With no target,
    an attack goes to your opponent and anything else to you. A spell that fails costs half its
    mana. <command>spells</> lists yours, and each has help.
    """
    spell, rest = parse_spell(turn.world, turn.actor, words)
    skills.require(turn.world, turn.actor, spell.name)
    target = find_target(turn.world, turn.actor, spell, rest)
    casting.cast(turn.world, turn.actor, spell, target, rest)


def _at_hand(user: Character, *kinds: ItemKind) -> list[Item]:
    return [item for item in (*user.worn, *user.items) if item.proto.kind in kinds]


def _use(turn: Turn, words: str, noun: str, *kinds: ItemKind) -> None:
    """The item's name may take several words, and the target's name follows."""
    items, typed = _at_hand(turn.actor, *kinds), words.split()
    for length in range(min(len(typed), PHRASE), 0, -1):
        if item := find(turn.actor, " ".join(typed[:length]), items):
            invoke(turn.world, turn.actor, item, " ".join(typed[length:]))
            return
    raise Refused("You have no {noun} called '{name}'.", noun=noun, name=typed[0])


def _use_held(turn: Turn, words: str, kind: ItemKind) -> None:
    items = _at_hand(turn.actor, kind)
    if not items:
        raise Refused("You have no {kind}.", kind=kind)
    if words and find(turn.actor, words.split()[0], items):
        _use(turn, words, kind, kind)
    else:
        invoke(turn.world, turn.actor, items[0], words)


@command("quaff <potion:text>", aliases=("q",), position=Position.RESTING)
def quaff(turn: Turn, potion: str) -> None:
    """Drink a potion. Anyone can, even in a fight."""
    _use(turn, potion, "potion", ItemKind.POTION)


@command("recite <scroll:text>", aliases=("reci",), position=Position.RESTING)
def recite(turn: Turn, scroll: str) -> None:
    """Read out a scroll, which uses it up. Name a target after it, if its spell needs one."""
    _use(turn, scroll, "scroll", ItemKind.SCROLL)


@command("zap [<target:text>]", position=Position.RESTING)
def zap(turn: Turn, target: str = "") -> None:
    """Spend a charge of your wand. If you have several, hold one or name it before the target."""
    _use_held(turn, target, ItemKind.WAND)


@command("brandish [<staff:text>]", position=Position.RESTING)
def brandish(turn: Turn, staff: str = "") -> None:
    """Spend a charge of your staff, on all your foes here or on all your friends."""
    _use_held(turn, staff, ItemKind.STAFF)


@command("use <item:text>", position=Position.RESTING)
def use(turn: Turn, item: str) -> None:
    """Use something that you carry, in the way that suits it.

    After a wand, staff or scroll, name a target if it needs one.
    """
    kinds = (ItemKind.WAND, ItemKind.STAFF, ItemKind.SCROLL, ItemKind.POTION, ItemKind.PILL)
    carried = find(turn.actor, item, turn.actor.items)
    if carried is None or carried.proto.kind in kinds:
        _use(turn, item, "usable thing", *kinds)
    elif verb := _USES.get(carried.proto.kind):
        turn.world.part(Dispatcher).perform(turn.actor, f"{verb} {item}", turn.rights)
    else:
        raise Refused("You can find no way to use {item}.", item=carried)
