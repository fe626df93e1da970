"""Shops, banks and inns."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Final, NamedTuple
from zlib import crc32

from mudserv.engine.content.prototypes import ItemProto, MobProto
from mudserv.engine.content.terms import Currency, Position
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import Line, literal, markup, sentence, with_actions
from mudserv.engine.world import Item, Refused, Rights, World
from mudserv.game.clients.listing import Cell, listed, table
from mudserv.game.features import has
from mudserv.game.items.coins import coins
from mudserv.game.magic.effects.knowing import facts_of
from mudserv.game.shopkeepers import wants
from mudserv.game.shops import services
from mudserv.game.shops.trade import Counter, Ware, counters
from mudserv.game.targets import Selector, check_not_worn, choose, handle, names, parse_selector

command = commands_under("trading")

_AMOUNT: Final = re.compile(r"(all|[0-9]{1,10})\s*(.*)")


def _stock(turn: Turn) -> list[tuple[Counter, Ware]]:
    return [(each, ware) for each in counters(turn.world, turn.actor) for ware in each.wares()]


class _Listing(NamedTuple):
    name: str
    """In markup."""
    keywords: str
    level: int
    price: int
    pin: int
    """Stands for this ware at this price, wherever it may later be in the list."""
    currency: Currency = Currency.GOLD


def _pin(proto: ItemProto | MobProto, price: int) -> int:
    return crc32(f"{proto.id} {proto.name} {price}".encode())


def _listed_pet(world: World, pet: MobProto) -> _Listing:
    price = services.pet_price(world, pet)
    return _Listing(f"<mob>{pet.name}", pet.keywords, pet.level, price, _pin(pet, price))


def _listed_ware(counter: Counter, ware: Ware) -> _Listing:
    proto, left = ware.proto, f" ({len(ware.copies)} left)" if ware.copies else ""
    name = f"<item>{proto.name}<reset>{left}"
    pin = _pin(proto, ware.price)
    return _Listing(
        name, proto.keywords, max(1, proto.level), ware.price, pin, counter.shop.currency
    )


def _price_list(turn: Turn, wares: list[_Listing], wanted: str) -> list[Line]:
    currencies = dict.fromkeys(each.currency for each in wares)
    plain = currencies.keys() == {Currency.GOLD}
    rows: list[tuple[Cell, ...]] = [
        (
            number,
            with_actions(markup.spans(name), f"buy {handle(keywords)}#{pin}"),
            level,
            price if plain else coins(turn.world, price, currency),
        )
        for number, (name, keywords, level, price, pin, currency) in enumerate(wares, 1)
        if names(keywords, wanted)
    ]
    if not rows:
        return [
            sentence("There is nothing like that for sale." if wares else "Nothing is for sale.")
        ]
    held = [literal(coins(turn.world, turn.actor.balance(each), each)) for each in currencies]
    purse = sentence("<dim>You have {coins}.</>", coins=listed(held))
    if not has(turn.world, "levels"):
        return [*table(turn, ("", "", "Price"), [(*row[:2], row[3]) for row in rows]), purse]
    return [*table(turn, ("", "", "Level", "Price"), rows), purse]


@command("list [<what:text>]", aliases=("li",), position=Position.RESTING, in_fight=False)
def list_(turn: Turn, what: str = "") -> None:
    """See what a shop sells. See also <command>help shops</>."""
    pets = services.pets_for_sale(turn.world, turn.actor.room)
    wares = [_listed_pet(turn.world, pet) for pet in pets] or [
        _listed_ware(counter, ware) for counter, ware in _stock(turn)
    ]
    turn.page(_price_list(turn, wares, what))


def _pick(
    wanted: Selector, wares: Sequence[ItemProto | MobProto], prices: Iterable[int]
) -> int | None:
    """`bread` is the ware that is called bread, before one that also answers to it."""
    if wanted.id is not None:
        pins = list(map(_pin, wares, prices))
        if wanted.id not in pins:
            raise Refused("That is not for sale here at that price. See the <command>list</>.")
        return pins.index(wanted.id)
    if wanted.name.removeprefix("#").isdecimal():
        return choose(wanted.name, [ware.keywords for ware in wares])
    found = sorted(
        (not wanted.spells_out(ware.keywords), not wanted.spells_out(ware.name), index)
        for index, ware in enumerate(wares)
        if names(ware.keywords, wanted.name)
    )
    return found[wanted.skip][-1] if wanted.skip < len(found) else None


@command("identify <what:text>", position=Position.RESTING, in_fight=False)
def identify(turn: Turn, what: str) -> None:
    """Ask a shop what one of its wares does, by name or by number."""
    wares = [ware for _, ware in _stock(turn)]
    protos, prices = [ware.proto for ware in wares], [ware.price for ware in wares]
    if (index := _pick(parse_selector(what), protos, prices)) is None:
        raise counters(turn.world, turn.actor)[0].refusal("not_in_stock")
    proto = protos[index]
    turn.reply(
        "{name}: {kind}, weighs {weight:g}.",
        name=markup.spans(proto.name),
        kind=proto.kind.replace("_", " "),
        weight=proto.weight,
    )
    for fact in facts_of(proto):
        turn.reply("{fact}", fact=fact)


@command("buy <what:text>", aliases=("bu",), position=Position.RESTING, in_fight=False)
def buy(turn: Turn, what: str) -> None:
    """Buy by name or by number: <command>buy bread</>, <command>buy 5*bread</>,
    <command>buy #3</>. After a pet, you can give a name for it to answer to."""
    wanted = parse_selector(what)
    if wanted.count is None:
        raise Refused("Say how many, as in <command>buy 5*bread</>.")
    if pets := services.pets_for_sale(turn.world, turn.actor.room):
        return _buy_pet(turn, what, pets)
    stock = _stock(turn)
    wares = [ware for _, ware in stock]
    index = _pick(wanted, [ware.proto for ware in wares], [ware.price for ware in wares])
    if index is None:
        raise counters(turn.world, turn.actor)[0].refusal("not_in_stock")
    counter, ware = stock[index]
    return counter.buy(ware, wanted.count)


def _buy_pet(turn: Turn, what: str, pets: list[MobProto]) -> None:
    prices = [services.pet_price(turn.world, pet) for pet in pets]
    kind, _, last = what.rpartition(" ")
    for typed, name in ((what, ""), (kind, last)):
        if typed and (index := _pick(parse_selector(typed), pets, prices)) is not None:
            return services.buy_pet(turn.world, turn.actor, pets[index], name)
    raise Refused("There is no such pet here. Try <command>list</>.")


def _best_counter(turn: Turn, what: Selector) -> tuple[Counter, list[Item]]:
    """Where two shops share a room, the one that wants the goods."""
    serving = counters(turn.world, turn.actor)
    if not (items := what.select(turn.actor, turn.actor.items)):
        check_not_worn(turn.actor, what)
        raise serving[0].refusal("not_carried")
    keen = (each for each in serving if any(wants(each.shop, item.proto) for item in items))
    return next(keen, serving[0]), items


@command("sell <what:selector>", position=Position.RESTING, in_fight=False)
def sell(turn: Turn, what: Selector) -> None:
    """Sell something that you carry to a shop that deals in it."""
    counter, items = _best_counter(turn, what)
    counter.sell(items)


@command("value <what:selector>", aliases=("appraise",), position=Position.RESTING, in_fight=False)
def value(turn: Turn, what: Selector) -> None:
    """Ask what a shop would pay for something that you carry."""
    counter, items = _best_counter(turn, what)
    wanted = [item for item in items if wants(counter.shop, item.proto) and item.proto.cost > 1]
    for item in {item.proto.name: item for item in wanted or items[:1]}.values():
        turn.reply(
            "{item} would fetch {coins}.", item=item, coins=counter.counted(counter.offer(item))
        )


def _amount(
    world: World, typed: str, everything: Callable[[Currency], int]
) -> tuple[int, Currency]:
    found = _AMOUNT.fullmatch(typed.lower().replace(",", ""))
    if found and (named := world.terms.money_named(found[2] or world.terms.money.one)):
        currency, worth = named
        if not (money := world.terms.currencies[currency]).banked:
            raise Refused("The bank does not deal in {units}.", units=money.many)
        return everything(currency) if found[1] == "all" else int(found[1]) * worth, currency
    raise Refused("Give a number of {units}, or <command>all</>.", units=world.terms.money.many)


@command("deposit <amount:text>", users=Rights.PLAYER, position=Position.RESTING, in_fight=False)
def deposit(turn: Turn, amount: str) -> None:
    """Put money in the bank: a number, or <command>all</>, and then any other currency's name."""
    services.check_at_bank(turn.actor)
    services.deposit(turn.world, turn.player, *_amount(turn.world, amount, turn.player.balance))


@command("withdraw <amount:text>", users=Rights.PLAYER, position=Position.RESTING, in_fight=False)
def withdraw(turn: Turn, amount: str) -> None:
    """Take money out of the bank: a number, or <command>all</>. Every bank knows your account."""
    services.check_at_bank(turn.actor)
    saved = partial(services.savings, turn.player)
    services.withdraw(turn.world, turn.player, *_amount(turn.world, amount, saved))


@command("balance", users=Rights.PLAYER)
def balance(turn: Turn) -> None:
    """Tell how much you have in the bank."""
    held = [
        literal(money.counted(amount))
        for currency, money in turn.world.terms.currencies.items()
        if (amount := services.savings(turn.player, currency)) or currency is Currency.GOLD
    ]
    turn.reply("Your account holds {coins}.", coins=listed(held))


@command("rent", position=Position.RESTING, in_fight=False)
def rent(turn: Turn) -> None:
    """Pay an innkeeper for a meal and a rest that restores you fully.

    Your belongings need no rent: they are kept wherever you <command>quit</>.
    """
    services.stay_at_inn(turn.world, turn.actor)
