"""What a town offers besides goods: banks, inns, the post office and pets."""

from typing import ClassVar, Final

from mudserv.engine.content.prototypes import MobProto
from mudserv.engine.content.terms import Currency, Owner
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Facet, Mob, Player, Refused, Room, World, act, veto
from mudserv.engine.world.world import MAX_GOLD
from mudserv.game.behavior import Behavior, first_with, uses
from mudserv.game.characters.vitals import restore
from mudserv.game.everyday import everyday
from mudserv.game.fights.events import Attacked
from mudserv.game.followers.pets import adopt_pet, check_room_for_pet
from mudserv.game.health.appetite import feast
from mudserv.game.items.coins import check_purse, coins
from mudserv.game.ruleset import formulas
from mudserv.game.shopkeepers import shops_kept_by
from mudserv.game.spawning import spawn_mob
from mudserv.game.targets import reachable

BANKER: Final = Behavior("banker", "Takes deposits.")
BANK: Final = Behavior("bank", "Takes deposits.", (Owner.ITEM, Owner.ROOM))
INNKEEPER: Final = Behavior("innkeeper", "Sells a meal and a full rest: `rent`.")
POSTMASTER: Final = Behavior("postmaster", "Takes letters, and hands them out.")

_MAX_PET_NAME: Final = 20
_BANKS: Final = Wording(
    actor="You {verb} {coins}. Your account now holds {balance}.",
    others="{actor} does some banking.",
)
_STAYS: Final = Wording(
    actor="You pay {host} {coins}, eat well, doze a while, and rise <good>as good as new</>.",
    others="{actor} pays {host} for a meal and a rest.",
)
_BUYS: Final = Wording(actor="You buy {pet} for {coins}.", others="{actor} buys {pet}.")


def serves_the_town(world: World, mob: Mob) -> bool:
    serves = any(uses(mob.proto, each) for each in (BANKER, INNKEEPER, POSTMASTER))
    return serves or not all(shop.keeper_fights for shop in shops_kept_by(world, mob))


@veto(Attacked)
def protect_those_who_serve(world: World, attack: Attacked) -> None:
    mob = attack.target
    if isinstance(mob, Mob) and mob.opponent is None and serves_the_town(world, mob):
        raise Refused("The town could not do without {target}.", target=mob)


def check_at_bank(customer: Character) -> None:
    room = customer.room
    if not (
        uses(room.proto, BANK)
        or first_with(BANKER, room.mobs)
        or first_with(BANK, reachable(customer))
    ):
        raise Refused("There is no bank here.")


class Savings(Facet):
    """What a player has in the bank of each currency but the main one."""

    key: ClassVar[str] = "savings"

    amounts: dict[Currency, int] = {}


def savings(player: Player, currency: Currency) -> int:
    if currency is Currency.GOLD:
        return player.bank
    return player.facet(Savings).amounts.get(currency, 0) if player.has(Savings) else 0


def deposit(world: World, player: Player, amount: int, currency: Currency = Currency.GOLD) -> None:
    check_purse(world, player, amount, currency)
    if savings(player, currency) + amount > MAX_GOLD:
        raise Refused("An account holds at most {coins}.", coins=coins(world, MAX_GOLD, currency))
    world.pay(amount, payer=player, payee=None, currency=currency)
    _book(world, player, amount, currency)


def withdraw(world: World, player: Player, amount: int, currency: Currency = Currency.GOLD) -> None:
    held = savings(player, currency)
    if not 0 < amount <= held:
        raise Refused("Your account holds {coins}.", coins=coins(world, held, currency))
    world.pay(amount, payer=None, payee=player, currency=currency)
    _book(world, player, -amount, currency)


def _book(world: World, player: Player, change: int, currency: Currency) -> None:
    held = savings(player, currency) + change
    if currency is Currency.GOLD:
        player.bank = held
    else:
        player.facet(Savings).amounts[currency] = held
    verb, money = "deposit" if change > 0 else "withdraw", world.terms.currencies[currency]
    act(_BANKS, player, verb=verb, coins=money.counted(abs(change)), balance=money.counted(held))


def stay_at_inn(world: World, guest: Character) -> None:
    host = first_with(INNKEEPER, guest.room.mobs)
    if host is None:
        raise Refused(
            "There is no inn here. You can <command>quit</> anywhere, and keep everything."
        )
    price = guest.level * everyday(world).trade.inn_price_per_level
    if guest.gold < price:
        raise Refused("A meal and a bed cost {coins}.", coins=coins(world, price))
    world.pay(price, payer=guest, payee=None)
    feast(world, guest)
    restore(world, guest)
    act(_STAYS, guest, host=host, coins=coins(world, price))


def pets_for_sale(world: World, room: Room) -> list[MobProto]:
    kennel = world.room(room.proto.pet_room)
    stock = kennel.mobs if kennel else ()
    return list({mob.proto.id: mob.proto for mob in stock if mob.leader is None}.values())


def pet_price(world: World, proto: MobProto) -> int:
    return formulas(world).pet_price(proto)


def buy_pet(world: World, owner: Character, proto: MobProto, name: str = "") -> None:
    if name and not (name.isalpha() and len(name) <= _MAX_PET_NAME):
        raise Refused("A pet's name is one word of up to {most} letters.", most=_MAX_PET_NAME)
    if name and world.roster.id_of(name) is not None:
        raise Refused("That is a player's name.")
    price = pet_price(world, proto)
    check_room_for_pet(world, owner)
    if owner.gold < price:
        raise Refused("That costs {coins}, which is more than you have.", coins=coins(world, price))
    price = formulas(world).purchase_price(owner, proto, price)
    world.pay(price, payer=owner, payee=None)
    pet = spawn_mob(world, proto, owner.room)
    act(_BUYS, owner, pet=pet, coins=coins(world, price))
    pet.nickname = name.lower()
    adopt_pet(world, owner, pet)
