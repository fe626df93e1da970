"""Mobs that heal, tidy, scavenge and keep hours."""

from contextlib import suppress
from itertools import islice
from typing import Final

from mudserv.content.terms import Condition, Direction, DoorState, ItemFlag, ItemKind, Stat
from mudserv.content.zone import Wording
from mudserv.game.behaviors.declaration import behavior, first_with
from mudserv.game.behaviors.temper import pick_player
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import remove_condition
from mudserv.game.characters.ailments import CURSES, uncurse
from mudserv.game.characters.pets import purge
from mudserv.game.characters.skills import chance
from mudserv.game.combat.corpses import consume, owner_of
from mudserv.game.items.coins import coins
from mudserv.game.items.handling import take_all
from mudserv.game.magic.book import abilities
from mudserv.game.magic.casting import announce, cast_freely
from mudserv.game.places import doors
from mudserv.world import Character, Item, Mob, Player, Refused, World, act

_MOST_HOARDED: Final = 30
_MOST_LOOKED_AT: Final = 50
_LITTER_COST: Final = 15
_LITTER_KINDS: Final = (ItemKind.TRASH, ItemKind.DRINK_CONTAINER)
_NOVICE_LEVEL: Final = 10
_FEE_PER_LEVEL: Final = 10
_CURES: Final = {
    Condition.POISONED: "cure poison",
    Condition.DISEASED: "cure disease",
    Condition.BLIND: "cure blindness",
}
_TENDS: Final = Wording(
    target="<good>{actor} tends you, and you are well again.</>", others="{actor} tends {target}."
)
_DEVOURS: Final = Wording(others="{actor} makes a noisy meal of {corpse}.")
_FADES: Final = Wording(others="{actor} slips away from the daylight.")


def _remedy(patient: Player) -> str | None:
    for affect in patient.affects.values():
        if cure := next((_CURES[each] for each in _CURES if each in affect.conditions), None):
            return cure
    if patient.level > _NOVICE_LEVEL or patient.opponent is not None:
        return None
    if vitals.percent_health(patient) < 100:
        return "cure light"
    return next((name for name in ("armor", "bless") if name not in patient.affects), None)


@behavior("healer")
def healer(world: World, mob: Mob) -> None:
    """Cures anyone's ailments, and heals and blesses players up to level 10. It answers `heal`."""
    patient = pick_player(world, mob, _remedy)
    if patient is not None and (remedy := _remedy(patient)):
        announce(mob, abilities()[remedy], patient)
        cast_freely(world, mob, remedy, patient)


def tend(world: World, patient: Character) -> None:
    """A healer's full treatment, on request. It is free up to level 10."""
    mob = first_with(healer, patient.room.mobs)
    if mob is None or not mob.awake or mob.opponent is not None:
        raise Refused("There is no healer here who is free to tend you.")
    ailments = [*_CURES, Condition.CURSED]
    ailing = any(each.conditions.intersection(ailments) for each in patient.affects.values())
    cursed = [item for item in (*patient.worn, *patient.items) if item.proto.flags & CURSES]
    if not (ailing or cursed) and vitals.percent_health(patient) == 100:
        raise Refused("{mob} can find nothing wrong with you.", mob=mob)
    fee = 0 if patient.level <= _NOVICE_LEVEL else _FEE_PER_LEVEL * patient.level
    if fee > patient.gold:
        raise Refused("{mob} asks {fee} for that.", mob=mob, fee=coins(fee))
    if fee:
        world.pay(fee, payer=patient, payee=None)
        patient.tell("You pay {fee}.", fee=coins(fee))
    act(_TENDS, mob, patient)
    for each in ailments:
        remove_condition(world, patient, each)
    for item in cursed:
        uncurse(world, item)
    vitals.adjust(world, patient, health=patient.stat(Stat.HEALTH))


def _loose(mob: Mob) -> list[Item]:
    if len(mob.items) >= _MOST_HOARDED:
        return []
    return [
        item
        for item in islice(mob.room.items, _MOST_LOOKED_AT)
        if not item.proto.flags & {ItemFlag.FIXED, ItemFlag.QUEST} and mob.can_see(item)
    ]


@behavior("scavenger")
def scavenger(world: World, mob: Mob) -> None:
    """Now and then picks up the most valuable thing in sight."""
    if mob.room.items and chance(world, 25) and (items := _loose(mob)):
        take_all(world, mob, [max(items, key=lambda item: item.proto.cost + item.proto.coins)])


@behavior("janitor")
def janitor(world: World, mob: Mob) -> None:
    """Picks up trash and things of little worth."""
    for item in _loose(mob):
        proto = item.proto
        cheap = proto.cost + proto.coins < _LITTER_COST and proto.kind != ItemKind.KEY
        if (cheap or proto.kind in _LITTER_KINDS) and not item.items:
            take_all(world, mob, [item])
            return


@behavior("corpse_eater")
def corpse_eater(world: World, mob: Mob) -> None:
    """Eats the corpses of mobs, and leaves what they held."""
    for item in islice(mob.room.items, _MOST_LOOKED_AT):
        if item.proto.kind == ItemKind.CORPSE and owner_of(item) is None:
            act(_DEVOURS, mob, corpse=item)
            consume(world, item, spill=True)
            return


@behavior("nocturnal")
def nocturnal(world: World, mob: Mob) -> None:
    """Leaves the world by day. A later reset brings it back."""
    if not world.sky.night:
        act(_FADES, mob)
        purge(world, mob)


@behavior("gatekeeper")
def gatekeeper(world: World, mob: Mob) -> None:
    """Opens the doors of its room by day. At night it shuts them, and locks what it can."""
    for direction in mob.room.exits:
        keep_door(world, mob, direction)


def keep_door(world: World, mob: Mob, direction: Direction) -> bool:
    """Take the next step toward how the hour wants it, if there is one that can be taken."""
    steps: dict[DoorState, doors.Action] = (
        {DoorState.OPEN: "close", DoorState.CLOSED: "lock"}
        if world.sky.night
        else {DoorState.LOCKED: "unlock", DoorState.CLOSED: "open"}
    )
    door = mob.room.exits[direction].door
    if door and not door.hidden and door.state in steps:
        with suppress(Refused):
            doors.operate(world, mob, direction, steps[door.state])
            return True
    return False
