"""Coins: a number in a purse, or a pile anywhere else."""

from dataclasses import dataclass
from typing import ClassVar

from mudserv.engine.content.terms import ItemKind
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Act, Character, Holder, Item, Player, Refused, Room, World
from mudserv.engine.world.world import MADE_IN_PLAY
from mudserv.game.clients.listing import counted
from mudserv.game.communication.talk import check_heeded
from mudserv.game.items.carrying import check_space


def coins(amount: int) -> str:
    return counted(amount, "coin")


@dataclass(slots=True)
class _CoinAct(Act):
    amount: int

    @property
    def coins(self) -> str:
        return coins(self.amount)


@dataclass(slots=True)
class GaveCoins(_CoinAct):
    wording: ClassVar[Wording] = Wording(
        actor="You give {coins} to {target}.",
        target="{actor} gives you {coins}.",
        others="{actor} gives some coins to {target}.",
    )

    target: Character


@dataclass(slots=True)
class DroppedCoins(_CoinAct):
    wording: ClassVar[Wording] = Wording(
        actor="You drop {coins}.", others="{actor} drops some coins."
    )

    pile: Item | None = None
    """Set once they have fallen."""


def pile_coins(world: World, amount: int, to: Holder) -> Item:
    """Make a pile out of nothing. Whoever calls this has taken the coins from somewhere."""
    several = "A few coins lie here." if amount < 20 else "Coins lie heaped here."
    return world.create(
        MADE_IN_PLAY,
        to,
        name=coins(amount),
        keywords="coins coin gold money pile",
        presence="A coin lies here." if amount == 1 else several,
        kind=ItemKind.MONEY,
        coins=amount,
        weight=0.0,
    )


def check_purse(owner: Character, amount: int) -> None:
    if amount <= 0:
        raise Refused("It takes at least one coin.")
    if owner.gold < amount:
        raise Refused(
            "You have only {coins}." if owner.gold else "You have no coins.",
            coins=coins(owner.gold),
        )


def give_coins(world: World, giver: Character, amount: int, receiver: Character) -> None:
    if receiver is giver:
        raise Refused("They are already yours.")
    check_purse(giver, amount)
    check_heeded(giver, receiver)
    gift = GaveCoins(giver, amount, receiver)
    world.propose(gift)
    world.pay(amount, payer=giver, payee=receiver)
    world.emit(gift)


def set_down_coins(world: World, owner: Character, amount: int, to: Room | Item) -> Item:
    check_space(to)
    world.pay(amount, payer=owner, payee=None)
    # By way of a player's hands, so that the pile is as durable as the purse that it left.
    pile = pile_coins(world, amount, owner if isinstance(owner, Player) else to)
    world.move(pile, to)
    return pile


def drop_coins(world: World, owner: Character, amount: int) -> None:
    check_purse(owner, amount)
    dropping = DroppedCoins(owner, amount)
    world.propose(dropping)
    dropping.pile = set_down_coins(world, owner, amount, owner.room)
    world.emit(dropping)
