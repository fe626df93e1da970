"""What `set` can change about a character."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, Final

from msgspec import Struct

from mudserv.engine.content.terms import Currency, Sex, Stat
from mudserv.engine.world import Character, Player, Refused, World
from mudserv.engine.world.world import MAX_GOLD
from mudserv.game.characters import progress, vitals
from mudserv.game.characters.attributes import MAX_ALIGNMENT
from mudserv.game.characters.skills import Training, set_proficiency
from mudserv.game.characters.titles import checked_title
from mudserv.game.magic.book import Book
from mudserv.game.movement.moving import transport
from mudserv.game.ruleset import formulas
from mudserv.game.tuning import classes, tuning

MAX_FIGURE: Final = 1_000_000


class SettableField(Struct, frozen=True):
    read: Callable[[World, str], Any]
    """Turns what was typed into a value, or refuses it."""
    write: Callable[[World, Any, Any], object]
    players_only: bool = False


def _number(least: int, most: int) -> Callable[[World, str], int]:
    def read(world: World, typed: str) -> int:
        digits = typed.replace(",", "").removeprefix("-")
        if digits.isdecimal() and len(digits) <= 10:
            value = -int(digits) if typed.startswith("-") else int(digits)
            if least <= value <= most:
                return value
        raise Refused("Give a number from {least:,} to {most:,}.", least=least, most=most)

    return read


def _choice(typed: str, choices: Collection[str]) -> str:
    if typed.lower() not in choices:
        raise Refused("Give one of: {choices}.", choices=", ".join(choices))
    return typed.lower()


def _read_level(world: World, typed: str) -> int:
    return _number(1, tuning(world).progress.top_level)(world, typed)


def _read_title(world: World, typed: str) -> str:
    return "" if typed.lower() == "none" else checked_title(typed)


def _read_room(world: World, typed: str) -> int:
    if (room_id := _number(0, MAX_GOLD)(world, typed)) not in world.rooms:
        raise Refused("There is no room {typed}.", typed=typed)
    return room_id


def _read_skill(world: World, typed: str) -> tuple[str, int]:
    name, _, percent = typed.rpartition(" ")
    if (ability := world.part(Book).named(name.strip("'\" "))) is None:
        raise Refused("Give a skill or spell in full, and then a percentage.")
    return ability.name, _number(0, 100)(world, percent)


def _plain(name: str) -> Callable[[World, Character, object], None]:
    return lambda world, character, value: setattr(character, name, value)


def _sessions(name: str) -> Callable[[World, Player, int], None]:
    return lambda world, player, value: setattr(player.facet(Training), name, value)


def _base(stat: Stat) -> Callable[[World, Character, int], None]:
    def write(world: World, character: Character, value: int) -> None:
        if isinstance(character, Player):
            with progress.growing(world, character):
                character.base[stat] = value
        else:
            character.base[stat] = value

    return write


def _write_pool(pool: Stat, world: World, character: Character, level: int) -> None:
    vitals.adjust(world, character, **{pool: level - vitals.level_of(character, pool)})


def _write_money(currency: Currency, world: World, character: Character, amount: int) -> None:
    world.pay(character.balance(currency), payer=character, payee=None, currency=currency)
    world.pay(amount, payer=None, payee=character, currency=currency)


def _write_level(world: World, character: Character, level: int) -> None:
    if isinstance(character, Player):
        progress.set_level(world, character, level)
    else:
        character.level = level


def _write_experience(world: World, player: Player, experience: int) -> None:
    levels = range(1, tuning(world).progress.top_level + 1)
    level = max(
        each for each in levels if formulas(world).experience_for(player, each) <= experience
    )
    if level != player.level:
        progress.set_level(world, player, level)
    player.experience = experience


def _write_class(world: World, player: Player, name: str) -> None:
    with progress.growing(world, player):
        player.class_name = name


def _write_room(world: World, character: Character, room_id: int) -> None:
    if character.present:
        transport(world, character, world.rooms[room_id])
    else:
        character.room = world.rooms[room_id]


_SEXES: Final = (Sex.MALE, Sex.FEMALE, Sex.NEUTRAL)
_FIELDS: Final[dict[str, SettableField]] = {
    "alignment": SettableField(_number(-MAX_ALIGNMENT, MAX_ALIGNMENT), _plain("alignment")),
    "level": SettableField(_read_level, _write_level),
    "room": SettableField(_read_room, _write_room),
    "sex": SettableField(lambda world, typed: Sex(_choice(typed, _SEXES)), _plain("sex")),
    "bank": SettableField(_number(0, MAX_GOLD), _plain("bank"), players_only=True),
    "class": SettableField(
        lambda world, typed: _choice(typed, classes(world)), _write_class, players_only=True
    ),
    "experience": SettableField(_number(0, MAX_GOLD), _write_experience, players_only=True),
    "practices": SettableField(_number(0, 10_000), _sessions("practices"), players_only=True),
    "trains": SettableField(_number(0, 10_000), _sessions("trains"), players_only=True),
    "title": SettableField(_read_title, _plain("title"), players_only=True),
    "skill": SettableField(
        _read_skill,
        lambda world, player, skill: set_proficiency(world, player, *skill),
        players_only=True,
    ),
}
_CUSTOMARY: Final = {"hp": "health", "hit": "health", "maxhit": "maxhealth", "maxhp": "maxhealth"}


def settable_fields(world: World) -> dict[str, SettableField]:
    ranges = {"attribute": (3, 25), "pool": (1, MAX_FIGURE), "figure": (-1000, 1000)}
    found = {}
    for stat, entry in world.terms.stats.items():
        name = f"max{stat}" if entry.kind == "pool" else str(stat)
        found[name] = SettableField(_number(*ranges[entry.kind]), _base(stat))
    for pool in world.terms.pools:
        found[pool] = SettableField(_number(0, MAX_FIGURE), partial(_write_pool, pool))
    for currency in world.terms.currencies:
        found[currency] = SettableField(_number(0, MAX_GOLD), partial(_write_money, currency))
    return found | _FIELDS


def field_meant(world: World, typed: str) -> str:
    """By its name, or a prefix. Where one name begins all the others that fit, it is meant."""
    typed = _CUSTOMARY.get(typed.lower(), typed.lower())
    known = settable_fields(world)
    meant = sorted(name for name in known if name.startswith(typed))
    if not meant or not (typed == meant[0] or meant[-1].startswith(meant[0])):
        raise Refused("You can set: {fields}.", fields=", ".join(meant or sorted(known)))
    return meant[0]


def set_field(world: World, character: Character, name: str, value: object) -> None:
    """The character need not be in the game."""
    field = settable_fields(world)[name]
    if field.players_only and not isinstance(character, Player):
        raise Refused("Only players have that.")
    world.save(character, durable=True)
    world.refresh(character)  # An absent one has no stats yet.
    field.write(world, character, value)
    world.refresh(character)
    vitals.adjust(world, character)
