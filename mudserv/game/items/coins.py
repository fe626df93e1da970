"""Coins: a number in a purse, or a pile anywhere else."""

from typing import Any, ClassVar, Final

from mudserv.engine.content.terms import Currency, ItemKind
from mudserv.engine.content.vocabulary import CurrencyEntry
from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Act, Character, Holder, Item, Player, Refused, Room, World
from mudserv.engine.world.world import MADE_IN_PLAY, MAX_GOLD, player_behind
from mudserv.game.communication.talk import check_heeded
from mudserv.game.items.carrying import check_space

_MAIN: Final = Currency.GOLD


def coins(world: World, amount: int, currency: Currency = _MAIN) -> str:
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

    currency: Currency = _MAIN
    pile: Item | None = None
    """Set once they have fallen."""


def _pile_of(money: CurrencyEntry, amount: int) -> dict[str, Any]:
    one, many = money.one, money.many
    several = f"A few {many} lie here." if amount < 20 else f"{many.capitalize()} lie heaped here."
    presence = f"A {one} lies here." if amount == 1 else several
    return {"name": money.counted(amount), "presence": presence, "coins": amount}


def pile_coins(
    world: World, owner: Character, amount: int, to: Room | Item, currency: Currency = _MAIN
) -> Item:
    """Take coins from a purse, and make a pile of them."""
    world.pay(amount, payer=owner, payee=None, currency=currency)
    # By way of a player's or a pet's hands, so that the pile is as durable as the purse was.
    pile = new_pile(world, amount, owner if player_behind(owner) else to, currency)
    world.move(pile, to)
    return pile


def new_pile(world: World, amount: int, holder: Holder, currency: Currency = _MAIN) -> Item:
    """Coins that come from nobody's purse."""
    money = world.terms.currencies[currency]
    return world.create(
        MADE_IN_PLAY,
        holder,
        keywords=f"{money.many} {money.one} {'gold ' * (currency is _MAIN)}money pile",
        kind=ItemKind.MONEY,
        weight=0.0,
        currency=currency,
        **_pile_of(money, amount),
    )


def merge_piles(world: World, pile: Item) -> None:
    """Add to a new pile the one that lay there before it, so that piles never mount up."""
    currency = pile.proto.currency
    for other in pile.holder.items:
        made = other.proto.kind == ItemKind.MONEY and other.proto.id == MADE_IN_PLAY.id
        alike = made and other.proto.currency is currency and other.durable == pile.durable
        total = pile.proto.coins + other.proto.coins
        if alike and other is not pile and total <= MAX_GOLD:
            world.destroy(other)
            world.alter(pile, **_pile_of(world.terms.currencies[currency], total))
            return


def pocket(world: World, taker: Character, pile: Item) -> None:
    check_takes(world, taker, pile.proto.currency)
    world.pay(pile.proto.coins, payer=None, payee=taker, currency=pile.proto.currency)
    world.destroy(pile)


def check_takes(world: World, taker: Character, currency: Currency) -> None:
    """A mob's other currencies would be in neither its corpse nor its owner's keeping."""
    if currency not in world.terms.currencies:
        raise Refused("That money is no longer good here.")
    if currency is not _MAIN and not isinstance(taker, Player):
        units = world.terms.currencies[currency].many
        raise Refused("{taker} has no use for {units}.", taker=taker, units=units)


def check_can_part_with(world: World, owner: Character, amount: int, currency: Currency) -> None:
    if not (money := world.terms.currencies[currency]).portable:
        raise Refused("Your {units} cannot change hands.", units=money.many)
    check_purse(world, owner, amount, currency)


def check_purse(world: World, owner: Character, amount: int, currency: Currency = _MAIN) -> None:
    money, held = world.terms.currencies[currency], owner.balance(currency)
    if amount <= 0:
        raise Refused("It takes at least one {unit}.", unit=money.one)
    if held < amount:
        raise Refused(
            "You have only {coins}." if held else "You have no {units}.",
            units=money.many,
            coins=money.counted(held),
        )


def give_coins(
    world: World, giver: Character, amount: int, receiver: Character, currency: Currency = _MAIN
) -> None:
    if receiver is giver:
        raise Refused("They are already yours.")
    check_can_part_with(world, giver, amount, currency)
    check_takes(world, receiver, currency)
    check_heeded(giver, receiver)
    gift = GaveCoins(giver, amount, world.terms.currencies[currency], receiver)
    world.propose(gift)
    world.pay(amount, payer=giver, payee=receiver, currency=currency)
    world.emit(gift)


def drop_coins(world: World, owner: Character, amount: int, currency: Currency = _MAIN) -> None:
    check_can_part_with(world, owner, amount, currency)
    dropping = DroppedCoins(owner, amount, world.terms.currencies[currency], currency)
    world.propose(dropping)
    check_space(owner.room)
    dropping.pile = pile_coins(world, owner, amount, owner.room, currency)
    merge_piles(world, dropping.pile)
    world.emit(dropping)
