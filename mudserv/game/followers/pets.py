"""Mobs that obey a character: bought, charmed or conjured.

What a player's pet is given stays that player's: see `World.set_owner`.
"""

from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.terms import Condition, RoomFlag, Stat
from mudserv.engine.world import (
    Affect,
    Character,
    Mob,
    Player,
    Refused,
    Room,
    World,
    echo,
    reaction,
    veto,
)
from mudserv.engine.world.world import belongs_to_players
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import Affected, WoreOff, apply_affect, remove_condition
from mudserv.game.characters.kennel import Bond, Kennel, KeptPet, is_bought, note_pets
from mudserv.game.characters.presence import Entered, Gone, extract
from mudserv.game.characters.pvp import PREDATORY, master_of
from mudserv.game.fights.engagement import withdraw
from mudserv.game.followers import groups
from mudserv.game.items.litter import leave_lying
from mudserv.game.movement.moving import Departed, transport
from mudserv.game.ruleset import formulas
from mudserv.game.spawning import spawn_mob

_TAME: Final = Affect(name="tame", conditions=frozenset({Condition.CHARMED}))


def bonded(mob: Character) -> bool:
    return mob.has(Bond)


def indenture(mob: Mob, *, bought: bool = False) -> None:
    mob.facet(Bond).bought = bought


def pets_of(master: Character) -> list[Character]:
    return [each for each in master.followers if master_of(each) is master]


def transport_with_pets(world: World, master: Character, room: Room) -> None:
    for traveler in (master, *[pet for pet in pets_of(master) if pet.room is master.room]):
        if traveler.present:
            transport(world, traveler, room)


def check_room_for_pet(world: World, master: Character) -> None:
    if master_of(master) is not None:
        raise Refused("A servant keeps no servants.")
    most = formulas(world).max_pets(master)
    if len(pets_of(master)) >= most or len(master.followers) >= groups.MAX_FOLLOWERS:
        raise Refused("You cannot command any more followers.")


def bind(world: World, master: Character, mob: Mob, charm: Affect, seconds: float | None) -> None:
    withdraw(world, mob)
    if mob.leader is not master:
        groups.follow(world, mob, master)
    world.set_owner(mob, master if isinstance(master, Player) else None)
    apply_affect(world, mob, charm, seconds)


def adopt_pet(world: World, owner: Character, pet: Mob) -> None:
    """Make a newly spawned mob theirs for good."""
    world.save(owner, durable=True)
    _tame(world, owner, pet)


def _tame(world: World, owner: Character, pet: Mob) -> None:
    pet.gold = 0
    indenture(pet, bought=True)
    bind(world, owner, pet, _TAME, None)


def strike_off(world: World, pet: Character) -> None:
    """A bought pet that has died or been dismissed does not come back at the next login."""
    owner = pet.leader
    if isinstance(owner, Player) and owner.present and is_bought(pet):
        pet.facet(Bond).bought = False
        note_pets(world, owner)
        world.save(owner)


def _hand_back(world: World, pet: Character) -> None:
    if isinstance(pet, Mob) and (owner := pet.owner) is not None:
        before = owner.held, owner.gold
        world.set_owner(pet, None)
        if (owner.held, owner.gold) != before:
            owner.tell("{pet:voice} leaves you what {pet:he} was carrying.", pet=pet)


def release(world: World, pet: Character) -> None:
    """End its service. A charmed mob goes home, so that none can be set loose on a town."""
    _hand_back(world, pet)
    strike_off(world, pet)
    groups.stop_following(world, pet)
    remove_condition(world, pet, Condition.CHARMED)
    if not isinstance(pet, Mob) or not pet.present:
        return
    if bonded(pet):
        echo(pet.room, "{pet} slips away.", pet=pet)
        purge(world, pet)
    elif pet.room is not pet.home:
        echo(pet.room, "{pet} comes to {pet:his} senses and makes for home.", pet=pet)
        transport(world, pet, pet.home)


def purge(world: World, mob: Mob) -> None:
    """Take a mob out of the game. What a player has owned goes to its owner, or to the floor."""
    world.tracker.commit_to()
    _hand_back(world, mob)
    strike_off(world, mob)
    for item in (*mob.worn, *mob.items):
        if belongs_to_players(item):
            world.move(item, mob.room)
            leave_lying(world, item)
    withdraw(world, mob)
    extract(world, mob)


@reaction(WoreOff)
def charm_ends(world: World, wore_off: WoreOff) -> None:
    pet = wore_off.actor
    if Condition.CHARMED in wore_off.affect.conditions and pet.leader and not master_of(pet):
        release(world, pet)


def _save_with_owner(world: World, event: Affected | WoreOff) -> None:
    if isinstance(event.actor, Mob) and event.actor.owner is not None:
        world.save(event.actor.owner)


SAVING: Final = (reaction(Affected)(_save_with_owner), reaction(WoreOff)(_save_with_owner))


@reaction(Gone)
def masterless(world: World, gone: Gone) -> None:
    for pet in pets_of(gone.actor):
        if isinstance(pet, Mob) and isinstance(gone.actor, Player) and is_bought(pet):
            purge(world, pet)  # It leaves with its owner, so nothing more need be told.
        else:
            release(world, pet)


@reaction(Entered)
def pets_return(world: World, entered: Entered) -> None:
    owner, protos = entered.actor, world.catalog.mobs
    if not owner.has(Kennel):
        return
    kennel = owner.facet(Kennel)
    kennel.pets = [replace(each, out=False) for each in kennel.entries()]
    for kept in kennel.entries():
        if kept.proto in protos:
            kennel.pets.remove(kept)
            _revive(world, owner, kept)


def _revive(world: World, owner: Player, kept: KeptPet) -> None:
    pet = spawn_mob(world, world.catalog.mobs[kept.proto], owner.room)
    pet.nickname, pet.sex = kept.name, kept.sex or pet.sex
    pet.base = pet.base | {Stat.HEALTH: kept.health or pet.base[Stat.HEALTH]}
    _tame(world, owner, pet)
    for item in [each for each in owner.items if each.id in kept.gear]:
        world.move(item, pet, kept.gear[item.id])
    for affect, seconds in kept.affects:
        apply_affect(world, pet, affect, seconds)
    vitals.adjust(world, pet, health=pet.stat(Stat.HEALTH) - kept.wounds - pet.health)


@veto(Departed)
def pets_stay_close(world: World, departure: Departed) -> None:
    pet = departure.actor
    if (master := master_of(pet)) is None:
        return
    if master.room is departure.origin and pet.opponent is None:
        raise Refused("You cannot bear to leave {master}.", master=master)
    lawful = RoomFlag.LAW in departure.destination.proto.flags
    if lawful and isinstance(pet, Mob) and pet.proto.flags & PREDATORY:
        master.tell("The law does not let {pet:voice} in here.", pet=pet)
        raise Refused("The law keeps you out.")
