"""Works out the spell and the target that a player means, and whom it will reach."""

from collections.abc import Iterator
from itertools import chain
from typing import Final, TypeVar

from mudserv.engine.world import Character, Item, Player, Refused, World
from mudserv.game.characters.attackers import Attackers
from mudserv.game.characters.pvp import NOT_ONESELF, answerable, check_aid, may_harm
from mudserv.game.characters.skills import within_reach
from mudserv.game.fights.engagement import check_attack
from mudserv.game.followers.groups import companions
from mudserv.game.magic.book import Ability, Aim, Book, abbreviates
from mudserv.game.magic.effect import Target
from mudserv.game.rooms.finding import (
    Search,
    ids_called,
    items_numbered,
    made_in_play,
    mobs_numbered,
    pick,
)
from mudserv.game.targets import (
    find,
    find_nearby,
    nobody_here,
    not_carried,
    not_found,
    parse_selector,
)

T = TypeVar("T")

MAX_SOUGHT: Final = 200
"""Mobs or items that one spell looks through."""

_MAX_NAME: Final = 3


def parse_spell(world: World, caster: Character, typed: str) -> tuple[Ability, str]:
    """`'cure light' ann`, `cure light ann` or `c l ann`. A spell they know wins any tie."""
    spells = [each for each in world.part(Book).all.values() if not each.is_skill]
    known = [each for each in spells if within_reach(world, caster, each.name)]
    for words, rest in _readings(typed):
        exact = [each for each in spells if " ".join(words) in (each.name, *each.aliases)]
        abbreviated = [each for each in known if words and abbreviates(words, each)]
        if meant := [each for each in exact if each in known] or abbreviated or exact:
            return meant[0], rest.strip()
    raise Refused("You know no such spell. <command>spells</> lists yours.")


def _readings(typed: str) -> Iterator[tuple[list[str], str]]:
    """Each way to part it into the words of a spell and the rest, the longest name first."""
    if typed[0] in "'\"":
        name, _, rest = typed[1:].partition(typed[0])
        yield name.lower().split(), rest
        return
    words = typed.split()
    for length in range(min(len(words), _MAX_NAME), 0, -1):
        yield [word.lower() for word in words[:length]], " ".join(words[length:])


def find_target(world: World, user: Character, ability: Ability, typed: str) -> Target:
    """None leaves it to the ability's default."""
    aim = ability.aim
    if not typed or aim in (Aim.WORDS, Aim.FOES, Aim.FRIENDS):
        return None
    found: Target = None
    if aim != Aim.ITEM:
        found = find_nearby(user, typed)
    if found is None and aim in (Aim.ITEM, Aim.FRIEND_OR_ITEM, Aim.FOE_OR_ITEM):
        found = find(user, typed, (*user.items, *user.worn))
    if found is None and aim == Aim.DISTANT:
        found = _distant(world, user, typed)
    if found is None:
        if aim == Aim.DISTANT:
            raise not_found("You cannot sense '{typed}'.", typed)
        raise not_carried(typed) if aim == Aim.ITEM else nobody_here(typed)
    if found is user and aim.at_one_foe:
        raise Refused(NOT_ONESELF)
    if found is not user and aim == Aim.SELF:
        raise Refused("That works only on yourself.")
    return found


def _distant(world: World, seeker: Character, typed: str) -> Character | None:
    player = world.players.get(typed.lower())
    if player is not None and player.known_to(seeker.senses):
        return player
    wanted = parse_selector(typed)
    mobs = mobs_numbered(world, ids_called(world, "mob", wanted))
    return pick(world, seeker, wanted, _cut_short(mobs))


def items_called(world: World, typed: str) -> Search[Item]:
    """Anywhere in the world, by whole keywords."""
    wanted = parse_selector(typed)
    numbered = items_numbered(world, ids_called(world, "item", wanted))
    return _cut_short(chain(numbered, made_in_play(world.items_of, wanted.spells_out)))


def _cut_short(search: Search[T]) -> Search[T]:
    sought = 0
    for each in search:
        yield each
        sought += each is not None
        if sought == MAX_SOUGHT:
            return


def aimed_at(world: World, user: Character, ability: Ability, target: Target) -> list[Target]:
    """Whom it will reach. Refuses, before anything is spent, what cannot be allowed."""
    match ability.aim:
        case Aim.FOE | Aim.FOES | Aim.FOE_OR_ITEM if target is user:
            return [user]  # A bad potion.
        case Aim.FOE_OR_ITEM if isinstance(target, Item):
            return [target]
        case Aim.FOE | Aim.FOE_OR_ITEM:
            foe = target or user.opponent
            if not isinstance(foe, Character):
                raise Refused("On whom?")
            check_attack(world, user, foe)
            return [foe]
        case Aim.FOES:
            if foes := foes_of(world, user):
                return list(foes)
            raise Refused("There is nobody here to use that on.")
        case Aim.FRIENDS:
            return list(companions(user))
        case Aim.FRIEND | Aim.FRIEND_OR_ITEM:
            if isinstance(target, Character) and (ability.does("heal") or ability.does("affect")):
                check_aid(world, user, target)
            return [target or user]
        case Aim.ITEM | Aim.DISTANT:
            return [required(ability, target)]
    return [user]


def required(ability: Ability, target: Target) -> Character | Item:
    if target is None:
        raise Refused("On what?" if ability.aim == Aim.ITEM else "On whom?")
    return target


def foes_of(world: World, user: Character) -> list[Character]:
    """A player's side strikes every mob that it may. A mob strikes only those who fight it."""
    candidates = dict.fromkeys(world.part(Attackers).of(user))
    if isinstance(answerable(user), Player):
        wild = [mob for mob in user.room.mobs if answerable(mob) is mob]
        candidates |= dict.fromkeys(wild)
    if user.opponent is not None:
        candidates[user.opponent] = None
    friends = companions(user)
    return [
        each
        for each in candidates
        if each.room is user.room and each not in friends and may_harm(world, user, each)
    ]
