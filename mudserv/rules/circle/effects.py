"""The effects that only this family's spells and skills have."""

from typing import Final

from msgspec.structs import replace

from mudserv.engine.content import dice
from mudserv.engine.content.terms import Condition, ItemFlag, ItemKind, Position, Stat
from mudserv.engine.text import markup
from mudserv.engine.world import Character, Item, Refused, World, echo, timer
from mudserv.game.characters.affects import remove_condition
from mudserv.game.characters.attributes import leaning
from mudserv.game.characters.skills import proficiency
from mudserv.game.combat.corpses import carrion_among, consume
from mudserv.game.combat.melee import land_blow, strike
from mudserv.game.fights.engagement import start_fight
from mudserv.game.followers import pets
from mudserv.game.items.carrying import burden
from mudserv.game.magic.aiming import foes_of
from mudserv.game.magic.effect import Casting, EffectSettings, effect
from mudserv.game.magic.effects.body import charm_of
from mudserv.game.odds import chance
from mudserv.game.spawning import spawn_item, spawn_mob
from mudserv.rules.circle.tables import figures, reached

_REFUSES: Final = {"good": {ItemFlag.ANTI_EVIL}, "evil": {ItemFlag.ANTI_GOOD}}
_WINDING_UP_SECONDS: Final = 3
_TURN_SECONDS: Final = 1.5


@effect("backstab", EffectSettings)
def backstab(casting: Casting, settings: EffectSettings) -> bool:
    times = reached(figures(casting.world).backstab, casting.level)
    land_blow(casting.world, casting.caster, casting.subject, times, casting.ability.name)
    return True


@effect("spin", EffectSettings)
def spin(casting: Casting, settings: EffectSettings) -> bool:
    timers, name = casting.world.timers, casting.ability.name
    if timers.remaining(whirl, casting.caster, name) is not None:
        raise Refused("You are spinning already.")
    timers.start(whirl, casting.caster, _WINDING_UP_SECONDS, name)
    return True


@timer("whirlwind")
def whirl(world: World, spinner: Character, skill: str) -> None:
    for _ in range(dice.roll("1d4", world.rng)):
        able = spinner.present and spinner.position == Position.STANDING
        if not (able and (foes := foes_of(world, spinner))):
            break
        foe = world.rng.choice(foes)
        start_fight(world, spinner, foe)
        strike(world, spinner, foe)
    else:
        if chance(world, proficiency(world, spinner, skill) / 1.01):
            world.timers.start(whirl, spinner, _TURN_SECONDS, skill)
            return
    spinner.tell("You come to a halt.")


def _set_hexed(world: World, item: Item, hexed: bool) -> bool:
    """A cursed weapon's dice have one side fewer."""
    proto = item.proto
    if (ItemFlag.NO_DROP in proto.flags) == hexed:
        return False
    world.alter(item, flags=proto.flags ^ {ItemFlag.NO_DROP})
    if proto.weapon is not None:
        count, sides, bonus = dice.parse(proto.weapon.damage)
        damage = f"{count}d{max(1, sides + (-1 if hexed else 1))}{f'{bonus:+}' if bonus else ''}"
        world.alter(item, weapon=replace(proto.weapon, damage=damage))
    return True


@effect("hex", EffectSettings)
def hex_item(casting: Casting, settings: EffectSettings) -> bool:
    return _set_hexed(casting.world, casting.item, True)


@effect("unhex", EffectSettings)
def unhex(casting: Casting, settings: EffectSettings) -> bool:
    """On a character, it leaves their belongings as they are."""
    if isinstance(casting.target, Item):
        return _set_hexed(casting.world, casting.target, False)
    return remove_condition(casting.world, casting.subject, Condition.CURSED)


@effect("hone", EffectSettings)
def hone(casting: Casting, settings: EffectSettings) -> bool:
    item, level = casting.item, casting.level
    if item.proto.weapon is None or item.proto.modifiers or ItemFlag.MAGIC in item.proto.flags:
        raise Refused("That takes a weapon with nothing special about it.")
    casting.world.alter(
        item,
        modifiers={Stat.HITROLL: 1 + (level >= 18), Stat.DAMROLL: 1 + (level >= 20)},
        flags=item.proto.flags | {ItemFlag.MAGIC, *_REFUSES.get(leaning(casting.caster), ())},
    )
    return True


class Providing(EffectSettings, frozen=True, kw_only=True):
    item: int


@effect("provide", Providing)
def provide(casting: Casting, settings: Providing) -> bool:
    """Another world may use the item's number for anything, so it must be food."""
    world, caster = casting.world, casting.caster
    proto = world.catalog.items.get(settings.item)
    if proto is None or proto.kind != ItemKind.FOOD:
        return False
    if burden(world, caster, 1, proto.weight):
        raise Refused("You could not carry it.")
    caster.tell("{item} takes shape in your hands.", item=spawn_item(world, proto, caster))
    return True


class CallingUp(EffectSettings, frozen=True, kw_only=True):
    mob: int
    keyword: str
    """The mob must answer to it, since another world may use the number for anything."""
    percent: float = 100
    from_corpse: bool = False
    likeness: bool = False
    """It takes the caster's name."""
    uses_up: int | None = None
    """An item that the caster must carry, and loses."""


@effect("call_up", CallingUp)
def call_up(casting: Casting, settings: CallingUp) -> bool:
    world, caster = casting.world, casting.caster
    proto = world.catalog.mobs.get(settings.mob)
    if proto is None or settings.keyword not in proto.keywords:
        return False
    pets.check_room_for_pet(world, caster)
    corpse = carrion_among(caster.room.items) if settings.from_corpse else None
    if settings.from_corpse and corpse is None:
        raise Refused("That needs the corpse of a creature.")
    if settings.uses_up is not None:
        _use_up(world, caster, settings.uses_up)
    if not chance(world, settings.percent):
        return False
    if corpse is not None:
        consume(world, corpse, spill=True)
    if settings.likeness:
        keywords = f"{proto.keywords} {caster.name.lower()}"
        proto = replace(proto, name=f"{markup.escape(caster.name)}'s double", keywords=keywords)
    servant = spawn_mob(world, proto, caster.room)
    echo(caster.room, "{servant} rises to serve.", servant=servant)
    pets.indenture(servant)
    pets.bind(world, caster, servant, charm_of(casting), None)
    return True


def _use_up(world: World, caster: Character, proto_id: int) -> None:
    ingredient = next((item for item in caster.items if item.proto.id == proto_id), None)
    if ingredient is None:
        raise Refused("You lack what the spell is made from.")
    caster.tell("{item} goes up in smoke.", item=ingredient)
    world.destroy(ingredient)
