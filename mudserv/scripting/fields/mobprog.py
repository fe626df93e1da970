"""The fields that only MOBprograms' checks and `$` codes need. In DG, these names are variables."""

from collections.abc import Collection
from typing import Any, Final

from mudserv.engine.content.terms import ItemKind, Position, Sex
from mudserv.engine.world import Character, Item, Mob, Player, Room
from mudserv.game.followers.groups import companions
from mudserv.game.ruleset import formulas
from mudserv.scripting.fields.answer import Fields
from mudserv.scripting.finding import first_of, matching, vnum
from mudserv.scripting.habits import delay
from mudserv.scripting.language.values import folded, inert, number
from mudserv.scripting.run import Run
from mudserv.scripting.vocabulary import CONDITIONS

_AFFECT_BITS: Final = {
    bit: CONDITIONS[name]
    for bit, name in enumerate(
        (
            *("blind", "invis", "detect_evil", "detect_invis", "detect_magic", "detect_hidden", ""),
            *("sanct", "faerie_fire", "infra", "curse", "", "poison", "prot-evil", "", "sneak"),
            *("hide", "sleep", "charm", "fly", "pass_door"),
        )
    )
    if name
}
_POSITIONS: Final = {
    Position.STUNNED: 3,
    Position.SLEEPING: 4,
    Position.RESTING: 5,
    Position.SITTING: 5,
    Position.STANDING: 7,
}
_FIGHTING: Final = 6
_CLASSES: Final = {"0": "mage", "1": "cleric", "2": "thief", "3": "warrior"}
_ITEM_TYPES: Final = {
    "1": ItemKind.LIGHT,
    "2": ItemKind.SCROLL,
    "3": ItemKind.WAND,
    "4": ItemKind.STAFF,
    "5": ItemKind.WEAPON,
    "8": ItemKind.TREASURE,
    "9": ItemKind.ARMOR,
    "10": ItemKind.POTION,
    "12": ItemKind.FURNITURE,
    "13": ItemKind.TRASH,
    "15": ItemKind.CONTAINER,
    "17": ItemKind.DRINK_CONTAINER,
    "18": ItemKind.KEY,
    "19": ItemKind.FOOD,
    "20": ItemKind.MONEY,
    "22": ItemKind.BOAT,
    "23": ItemKind.CORPSE,
    "25": ItemKind.FOUNTAIN,
    "26": ItemKind.PILL,
    "drink": ItemKind.DRINK_CONTAINER,
}


def kind_named(value: str) -> str:
    """Of an item, by our name or by Merc's name or number."""
    return _ITEM_TYPES.get(name := folded(value), name)


def _affected_by_bits(run: Run, who: Character, argument: str) -> bool:
    bits, meanings = number(argument), _AFFECT_BITS
    return any(bits >> bit & 1 and meanings[bit] in who.conditions for bit in meanings)


def _is_class(run: Run, who: Character, name: str) -> bool:
    wanted = _CLASSES.get(folded(name), folded(name))
    return isinstance(who, Player) and who.class_name == wanted


def _any_of_type(run: Run, items: Collection[Item], name: str) -> bool:
    run.charge_listing(len(items))
    return kind_named(name) in {item.proto.kind for item in items}


def _others(run: Run, who: Character, kind: str) -> int:
    """How many are with them, of one kind."""
    room = who.room
    run.charge_search(len(room.mobs))
    clones = [mob for mob in room.mobs if vnum(mob) == vnum(who) and mob is not who]
    counts = {
        "people": len(room.characters) - 1,
        "players": len(room.characters) - len(room.mobs) - isinstance(who, Player),
        "mobs": len(room.mobs) - isinstance(who, Mob),
        "clones": len(clones),
        "elders": sum(mob.id < who.id for mob in clones),
        "group": len(companions(who)) - 1,
    }
    return counts.get(folded(kind), 0)


def _immune(run: Run, who: Character, name: str) -> bool:
    return any(
        each == folded(name) and formulas(run.world).resistance(who, each) >= 100
        for each in run.world.terms.damage_types
    )


def _article(run: Run, item: Item, argument: str) -> str:
    return "an" if item.keywords[:1].lower() in "aeiou" else "a"


_CHARACTER_CHECKS: Final[Fields[Character]] = {
    "affect_bits": _affected_by_bits,
    "called": lambda run, who, _: inert(who.name),
    "has_type": lambda run, who, name: _any_of_type(run, who.items, name),
    "immune": _immune,
    "is_class": _is_class,
    "is_delayed": lambda run, who, _: run.world.timers.remaining(delay, who) is not None,
    "is_named": lambda run, who, name: any(matching(run, name, [who])),
    "others": _others,
    "pos_number": lambda run, who, _: _FIGHTING if who.opponent else _POSITIONS[who.position],
    "sex_number": lambda run, who, _: list(Sex).index(who.sex),
    "wears": lambda run, who, name: first_of(run, name, who.worn),
    "wears_type": lambda run, who, name: _any_of_type(run, who.worn, name),
}
_ITEM_CHECKS: Final[Fields[Item]] = {
    "article": _article,
    "called": lambda run, item, _: inert(item.name),
    "is_named": lambda run, item, name: any(matching(run, name, [item])),
    "is_type": lambda run, item, name: item.proto.kind == kind_named(name),
}
MOBPROG_FIELDS: Final[dict[type, Fields[Any]]] = {
    Player: _CHARACTER_CHECKS,
    Mob: _CHARACTER_CHECKS,
    Item: _ITEM_CHECKS,
    Room: {},
}
