"""Effects that tell the caster something, or mislead someone else."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import asdict

from mudserv.engine.content import dice
from mudserv.engine.content.prototypes import ItemProto
from mudserv.engine.content.terms import Condition, ItemFlag, RoomFlag, Stat
from mudserv.engine.text import markup
from mudserv.engine.world import Character, Item, Mob, Refused, Room, echo
from mudserv.game.characters.affects import summary_of
from mudserv.game.characters.attributes import leaning
from mudserv.game.magic.aiming import items_called
from mudserv.game.magic.devices import CHARGED
from mudserv.game.magic.effect import Casting, EffectSettings, effect
from mudserv.game.magic.outcome import NO_EFFECT
from mudserv.game.rooms.finding import gather
from mudserv.game.targets import find

_MAX_FOUND: Final = 20


def facts_of(proto: ItemProto) -> Iterator[str]:
    if weapon := proto.weapon:
        types = " and ".join((weapon.damage_type, *weapon.brands))
        yield f"It does {weapon.damage} {types} damage, {dice.average(weapon.damage):g} on average."
    if gifts := summary_of(proto):
        yield f"Worn, it gives: {', '.join(gifts)}."
    if magic := proto.magic:
        yield f"It holds {', '.join(magic.spells) or 'no spell'}, at level {magic.level}."
        if proto.kind in CHARGED:
            yield f"It has {magic.charges} of {magic.max_charges} charges left."
    if proto.container:
        yield f"It holds {proto.container.capacity} pounds."
        if (percent := proto.container.weight_percent) != 100:
            yield f"What it holds weighs {percent}% as much."
    if armor := proto.protection:
        kinds = ", ".join(f"{points} {kind}" for kind, points in asdict(armor).items())
        yield f"Of its armor, {armor.usual} stands for: {kinds}."
    if proto.flags:
        yield f"It is marked: {', '.join(sorted(proto.flags)).replace('_', ' ')}."


@effect("identify", EffectSettings)
def identify(casting: Casting, settings: EffectSettings) -> bool:
    caster, target = casting.caster, casting.target
    if isinstance(target, Item):
        proto = target.proto
        caster.tell(
            "{item}: {kind}, level {level}, weighs {weight:g}, worth {cost:,}.",
            item=target,
            kind=proto.kind.replace("_", " "),
            level=proto.level,
            weight=proto.weight,
            cost=proto.cost,
        )
        for fact in facts_of(proto):
            caster.tell("{fact}", fact=fact)
    else:
        other = casting.subject
        caster.tell(
            "{other} is level {level} and {leaning}, with {health} of {most} health.",
            other=other,
            level=other.level,
            leaning=leaning(other),
            health=other.health,
            most=other.stat(Stat.HEALTH),
        )
    return True


@effect("sense_poison", EffectSettings)
def sense_poison(casting: Casting, settings: EffectSettings) -> bool:
    target = casting.target
    if isinstance(target, Item):
        tainted = any(part and part.poisoned for part in (target.proto.food, target.proto.drink))
    else:
        tainted = Condition.POISONED in casting.subject.conditions
    verdict = "There is poison in {target}." if tainted else "You sense no poison in {target}."
    casting.caster.tell(verdict, target=target or casting.caster)
    return True


@effect("locate", EffectSettings)
def locate(casting: Casting, settings: EffectSettings) -> bool:
    world, caster = casting.world, casting.caster

    def findable(item: Item) -> bool:
        hidden = isinstance(item.root, Character) and not item.root.known_to(caster.senses)
        return not hidden and ItemFlag.NO_LOCATE not in item.proto.flags

    def tell(found: list[Item]) -> None:
        for item in found:
            root = item.root
            where = "lies at {place}" if isinstance(root, Room) else "is with {place:voice}"
            caster.tell("{item} " + where + ".", item=markup.spans(item.proto.name), place=root)
        if not found:
            caster.tell(NO_EFFECT)

    items = (each for each in items_called(world, casting.words) if each is None or findable(each))
    gather(world, items, min(_MAX_FOUND, 2 + casting.level // 2), tell)
    return True


@effect("scry", EffectSettings)
def scry(casting: Casting, settings: EffectSettings) -> bool:
    other = casting.subject
    if RoomFlag.NO_WHERE in other.room.proto.flags:
        return False
    casting.caster.tell("You glimpse {other:voice} at {room}.", other=other, room=other.room)
    return True


@effect("throw_voice", EffectSettings)
def throw_voice(casting: Casting, settings: EffectSettings) -> bool:
    """Only to a mob or a thing, and it sounds odd, so that nobody can be impersonated."""
    caster = casting.caster
    name, _, text = casting.words.partition(" ")
    candidates: list[Mob | Item] = [*caster.room.mobs, *caster.room.items]
    speaker = find(caster, name, candidates) if text else None
    if speaker is None:
        raise Refused("Name a creature or a thing here, and then what it is to say.")
    echo(caster.room, '{who} seems to say, "<speech>{text}</>"', who=speaker, text=text)
    return True
