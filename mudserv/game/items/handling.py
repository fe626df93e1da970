"""Picking things up, putting them down and passing them on."""

from collections.abc import Sequence
from typing import ClassVar

from mudserv.engine.content.prototypes import Container
from mudserv.engine.content.terms import Currency, DoorState, ItemFlag, ItemKind
from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Character, Event, Item, Refused, World
from mudserv.game.characters.positions import users_of
from mudserv.game.communication.talk import check_heeded
from mudserv.game.items.bulk import ItemAct, for_each
from mudserv.game.items.carrying import can_carry, check_can_carry, check_space
from mudserv.game.items.coins import check_can_part_with, coins, merge_piles, pile_coins, pocket

_TOOK = Wording(actor="You get {item}.", others="{actor} gets {item}.")
_TOOK_OUT = Wording(
    actor="You get {item} from {container}.", others="{actor} gets {item} from {container}."
)


@dataclass(slots=True)
class Took(ItemAct):
    """A pile of coins has gone into the purse by the time that this is emitted."""

    container: Item | None = None

    @property
    def wording(self) -> Wording:  # type: ignore[override]
        return _TOOK_OUT if self.container else _TOOK


@dataclass(slots=True)
class Dropped(ItemAct):
    wording: ClassVar[Wording] = Wording(actor="You drop {item}.", others="{actor} drops {item}.")


@dataclass(slots=True)
class Stowed(ItemAct):
    wording: ClassVar[Wording] = Wording(
        actor="You put {item} in {container}.", others="{actor} puts {item} in {container}."
    )

    container: Item


@dataclass(slots=True)
class Gave(ItemAct):
    wording: ClassVar[Wording] = Wording(
        actor="You give {item} to {target}.",
        target="{actor} gives you {item}.",
        others="{actor} gives {item} to {target}.",
    )

    target: Character


@dataclass(slots=True)
class Conveyed(Event):
    """An item has come from afar in nobody's hands: by a script, or back from a corpse."""

    item: Item


def holds_things(item: Item) -> bool:
    return item.proto.container is not None or item.proto.kind == ItemKind.CORPSE


def is_shut(item: Item) -> bool:
    lid = item.proto.container.lid if item.proto.container else None
    return lid is not None and lid.state != DoorState.OPEN


def check_open(container: Item) -> None:
    if not holds_things(container):
        raise Refused("{container} is not a container.", container=container)
    if is_shut(container):
        raise Refused("{container} is closed.", container=container)


def check_parts_with(item: Item) -> None:
    if ItemFlag.NO_DROP in item.proto.flags:
        raise Refused("{item} clings to your hand. It must be cursed.", item=item)


def check_unoccupied(item: Item) -> None:
    if users := users_of(item):
        raise Refused("{item} is in use by {user}.", item=item, user=users[0])


def take_all(world: World, taker: Character, items: Sequence[Item]) -> None:
    """From the floor, or from one container."""

    def take_one(item: Item) -> Took:
        money = item.proto.kind == ItemKind.MONEY
        if ItemFlag.FIXED in item.proto.flags:
            raise Refused("You cannot take {item}.", item=item)
        check_unoccupied(item)
        if not money:
            check_can_carry(world, taker, item)
        taking = Took(taker, item, item.holder if isinstance(item.holder, Item) else None)
        world.propose(taking)
        if money:
            pocket(world, taker, item)
        else:
            world.move(item, to=taker)
        return taking

    for taking in for_each(world, taker, items, take_one):
        proto = taking.item.proto
        if proto.kind == ItemKind.MONEY:
            worth = coins(world, proto.coins, proto.currency)
            if proto.name != worth:
                taker.tell("It comes to {coins}.", coins=worth)


def drop_all(world: World, owner: Character, items: Sequence[Item]) -> None:
    def drop_one(item: Item) -> Dropped:
        check_parts_with(item)
        check_space(owner.room)
        dropping = Dropped(owner, item)
        world.propose(dropping)
        world.move(item, to=owner.room)
        return dropping

    for_each(world, owner, items, drop_one)


def _limits(container: Item) -> Container:
    check_open(container)
    if container.proto.container is None or container.proto.kind == ItemKind.CORPSE:
        raise Refused("You cannot put things in {container}.", container=container)
    return container.proto.container


def put_all(world: World, owner: Character, items: Sequence[Item], container: Item) -> None:
    limits = _limits(container)

    def put_one(item: Item) -> Stowed:
        if item is container:
            raise Refused("{item} cannot go inside itself.", item=item)
        check_parts_with(item)
        check_space(container)
        # One lightening container inside another would make any load weigh nothing.
        lightens = item.proto.container and item.proto.container.weight_percent < 100
        too_big = limits.heaviest is not None and item.weight > limits.heaviest
        if lightens or too_big or container.load + item.weight > limits.capacity:
            raise Refused("{item} will not fit in {container}.", item=item, container=container)
        stowing = Stowed(owner, item, container)
        world.propose(stowing)
        world.move(item, to=container)
        return stowing

    for_each(world, owner, items, put_one)


def put_coins(
    world: World, owner: Character, amount: int, container: Item, currency: Currency
) -> None:
    _limits(container)
    check_can_part_with(world, owner, amount, currency)
    check_space(container)
    pile = pile_coins(world, owner, amount, container, currency)
    for_each(world, owner, [pile], lambda item: Stowed(owner, item, container))
    merge_piles(world, pile)


def give_all(world: World, giver: Character, items: Sequence[Item], receiver: Character) -> None:
    if receiver is giver:
        raise Refused("You already have that.")
    check_heeded(giver, receiver)

    def give_one(item: Item) -> Gave:
        check_parts_with(item)
        if not can_carry(world, receiver, item):
            raise Refused("{target} cannot carry {item}.", target=receiver, item=item)
        gift = Gave(giver, item, receiver)
        world.propose(gift)
        world.move(item, to=receiver)
        return gift

    for_each(world, giver, items, give_one)


@dataclass(slots=True)
class Examined(Event):
    actor: Character
    item: Item
