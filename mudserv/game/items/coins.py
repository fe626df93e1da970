"""Coins: a number in a purse, or a pile anywhere else."""

from typing import Any, ClassVar

from mudserv.engine.content.terms import Currency, ItemKind
from mudserv.engine.content.vocabulary import CurrencyEntry
from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Act, Character, Holder, Item, Refused, Room, World
from mudserv.engine.world.world import MADE_IN_PLAY, MAX_GOLD, player_behind
from mudserv.game.communication.talk import check_heeded
from mudserv.game.items.carrying import check_space


def coins(world: World, amount: int, currency: Currency = Currency.GOLD) -> str:
    return world.terms.currencies[currency].counted(amount)


@dataclass(slots=True)
class _CoinAct(Act):
    amount: int
    money: CurrencyEntry

    @property
    def coins(self) -> str:
        return self.money.counted(self.amount)

    @property
    def units(self) -> str:
        return self.money.many


@dataclass(slots=True)
class GaveCoins(_CoinAct):
    wording: ClassVar[Wording] = Wording(
        actor="You give {coins} to {target}.",
        target="{actor} gives you {coins}.",
        others="{actor} gives some {units} to {target}.",
    )

    target: Character


@dataclass(slots=True)
class DroppedCoins(_CoinAct):
    wording: ClassVar[Wording] = Wording(
        actor="You drop {coins}.", others="{actor} drops some {units}."
    )

    pile: Item | None = None
    """Set once they have fallen."""


def _pile_of(world: World, amount: int) -> dict[str, Any]:
    one, many = world.terms.money.one, world.terms.money.many
    several = f"A few {many} lie here." if amount < 20 else f"{many.capitalize()} lie heaped here."
    presence = f"A {one} lies here." if amount == 1 else several
    return {"name": coins(world, amount), "presence": presence, "coins": amount}


def pile_coins(world: World, owner: Character, amount: int, to: Room | Item) -> Item:
    """Take coins from a purse, and make a pile of them."""
    world.pay(amount, payer=owner, payee=None)
    # By way of a player's or a pet's hands, so that the pile is as durable as the purse was.
    pile = new_pile(world, amount, owner if player_behind(owner) else to)
    world.move(pile, to)
    return pile


def new_pile(world: World, amount: int, holder: Holder) -> Item:
    """Coins that come from nobody's purse."""
    return world.create(
        MADE_IN_PLAY,
        holder,
        keywords=f"{world.terms.money.many} {world.terms.money.one} gold money pile",
        kind=ItemKind.MONEY,
        weight=0.0,
        **_pile_of(world, amount),
    )


def merge_piles(world: World, pile: Item) -> None:
    """Add to a new pile the one that lay there before it, so that piles never mount up."""
    for other in pile.holder.items:
        made = other.proto.kind == ItemKind.MONEY and other.proto.id == MADE_IN_PLAY.id
        total = pile.proto.coins + other.proto.coins
        if made and other is not pile and other.durable == pile.durable and total <= MAX_GOLD:
            world.destroy(other)
            world.alter(pile, **_pile_of(world, total))
            return


def check_purse(
    world: World, owner: Character, amount: int, currency: Currency = Currency.GOLD
) -> None:
    money, held = world.terms.currencies[currency], owner.balance(currency)
    if amount <= 0:
        raise Refused("It takes at least one {unit}.", unit=money.one)
    if held < amount:
        raise Refused(
            "You have only {coins}." if held else "You have no {units}.",
            units=money.many,
            coins=money.counted(held),
        )


def give_coins(world: World, giver: Character, amount: int, receiver: Character) -> None:
    if receiver is giver:
        raise Refused("They are already yours.")
    check_purse(world, giver, amount)
    check_heeded(giver, receiver)
    gift = GaveCoins(giver, amount, world.terms.money, receiver)
    world.propose(gift)
    world.pay(amount, payer=giver, payee=receiver)
    world.emit(gift)


def drop_coins(world: World, owner: Character, amount: int) -> None:
    check_purse(world, owner, amount)
    dropping = DroppedCoins(owner, amount, world.terms.money)
    world.propose(dropping)
    check_space(owner.room)
    dropping.pile = pile_coins(world, owner, amount, owner.room)
    merge_piles(world, dropping.pile)
    world.emit(dropping)
