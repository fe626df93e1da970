"""Getting rid of things: sacrifice, donation and the dump."""

from collections.abc import Sequence
from typing import ClassVar, Final

from mudserv.engine.content.terms import ItemFlag, ItemKind, Owner
from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import (
    Character,
    Item,
    Refused,
    Room,
    World,
    echo,
    everything_in,
    reaction,
    timer,
)
from mudserv.engine.world.world import MAX_GOLD
from mudserv.game.behavior import Behavior, uses
from mudserv.game.everyday import everyday
from mudserv.game.items.bulk import ItemAct, Several, for_each
from mudserv.game.items.carrying import check_space
from mudserv.game.items.coins import coins
from mudserv.game.items.handling import Dropped, check_parts_with, check_unoccupied
from mudserv.game.items.litter import is_players_corpse, leave_lying
from mudserv.game.ruleset import formulas
from mudserv.game.shopkeepers import without_profit

DUMP: Final = Behavior("dump", "Swallows what is dropped here, for a few coins.", (Owner.ROOM,))

_DUMP_SECONDS: Final = 10
_KEPT: Final = frozenset({ItemFlag.NO_SACRIFICE, ItemFlag.QUEST})


@dataclass(slots=True)
class Sacrificed(ItemAct):
    wording: ClassVar[Wording] = Wording(
        actor="You offer up {item} in a curl of smoke.",
        others="{actor} offers up {item} in a curl of smoke.",
    )


@dataclass(slots=True)
class Donated(ItemAct):
    wording: ClassVar[Wording] = Wording(
        actor="You donate {item} to those in need.", others="{actor} donates {item}."
    )


def _reward(world: World, payee: Character, amount: int, words: str) -> None:
    if amount := min(amount, MAX_GOLD - payee.gold):
        world.pay(amount, payer=None, payee=payee)
        payee.tell(words, coins=coins(world, amount))


def _worth(world: World, item: Item) -> int:
    """Never more than it cost, so that buying to sacrifice cannot pay."""
    return without_profit(world, item.proto, formulas(world).offering_worth(item.proto))


def sacrifice(world: World, actor: Character, *items: Item) -> None:
    def sacrifice_one(item: Item) -> Sacrificed:
        proto = item.proto
        rooted = ItemFlag.FIXED in proto.flags and proto.kind != ItemKind.CORPSE
        if rooted or proto.flags & _KEPT or is_players_corpse(item) or proto.kind == ItemKind.MONEY:
            raise Refused("{item} is no fit offering.", item=item)
        # What a mob carried goes with its corpse, but nothing that a player has owned.
        if any(inner.durable for inner in everything_in(item)):
            raise Refused("Empty {item} first.", item=item)
        check_unoccupied(item)
        if item.holder is actor:
            check_parts_with(item)
        offering = Sacrificed(actor, item)
        world.propose(offering)
        world.save(actor, durable=True)  # Refused now, if the reward would be.
        world.destroy(item)
        return offering

    done = for_each(world, actor, items, sacrifice_one)
    worth = sum(_worth(world, each.item) for each in done)
    _reward(world, actor, worth, "You are left holding {coins}.")


def donate(world: World, donor: Character, items: Sequence[Item]) -> None:
    room = world.room(world.catalog.manifest.donation_room)
    if room is None:
        raise Refused("This world has no place for donations.")

    def donate_one(item: Item) -> Donated:
        check_parts_with(item)
        if ItemFlag.NO_DONATE in item.proto.flags or item.proto.kind == ItemKind.CORPSE:
            raise Refused("{item} cannot be donated.", item=item)
        check_space(room)
        donation = Donated(donor, item)
        world.propose(donation)
        world.move(item, room)
        leave_lying(world, item)
        return donation

    done = for_each(world, donor, items, donate_one)
    echo(room, "A donation arrives: {items}.", items=Several([each.item for each in done]))


def is_dump(room: Room) -> bool:
    return bool(uses(room.proto, DUMP))


@reaction(Dropped)
def notice_rubbish(world: World, dropped: Dropped) -> None:
    """The wait lets a slip of the hand be undone."""
    room = dropped.item.holder
    if isinstance(room, Room) and is_dump(room):
        tag = str(dropped.actor.id)
        if world.timers.remaining(swallow, room, tag) is None:
            dropped.actor.tell("<dim>Whatever is left here will soon be gone for good.</>")
        world.timers.start(swallow, room, _DUMP_SECONDS, tag)


@timer("dump")
def swallow(world: World, room: Room, dropper_id: str) -> None:
    rubbish = [
        item
        for item in room.items
        if item.durable and ItemFlag.FIXED not in item.proto.flags and not is_players_corpse(item)
    ]
    if not rubbish:
        return
    echo(room, "The heap shifts, and swallows {items}.", items=Several(rubbish))
    for item in rubbish:
        world.destroy(item)
    dropper = world.entities.get(int(dropper_id))
    if isinstance(dropper, Character) and dropper.room is room:
        costs = (without_profit(world, item.proto, item.proto.cost) for item in rubbish)
        worth = sum(costs) * everyday(world).trade.dump_percent // 100
        _reward(
            world,
            dropper,
            min(worth, everyday(world).trade.most_dump_reward),
            "Tidiness earns you {coins}.",
        )
