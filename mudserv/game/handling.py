"""Picking things up, putting them down and passing them on."""

from dataclasses import dataclass
from typing import ClassVar

from mudserv.content.terms import ItemFlag
from mudserv.content.zone import Wording
from mudserv.world import Act, Character, Item, Refused, World


@dataclass(slots=True)
class Took(Act):
    wording: ClassVar[Wording] = Wording(actor="You get {item}.", others="{actor} gets {item}.")

    item: Item


@dataclass(slots=True)
class Dropped(Act):
    wording: ClassVar[Wording] = Wording(actor="You drop {item}.", others="{actor} drops {item}.")

    item: Item


@dataclass(slots=True)
class Gave(Act):
    wording: ClassVar[Wording] = Wording(
        actor="You give {item} to {target}.",
        target="{actor} gives you {item}.",
        others="{actor} gives {item} to {target}.",
    )

    item: Item
    target: Character


def take(world: World, taker: Character, item: Item) -> None:
    if ItemFlag.FIXED in item.proto.flags:
        raise Refused("You cannot take {item}.", item=item)
    taking = Took(taker, item)
    world.propose(taking)
    world.move(item, to=taker)
    world.emit(taking)


def drop(world: World, owner: Character, item: Item) -> None:
    dropping = Dropped(owner, item)
    world.propose(dropping)
    world.move(item, to=owner.room)
    world.emit(dropping)


def give(world: World, giver: Character, item: Item, receiver: Character) -> None:
    if receiver is giver:
        raise Refused("You already have {item}.", item=item)
    gift = Gave(giver, item, receiver)
    world.propose(gift)
    world.move(item, to=receiver)
    world.emit(gift)
