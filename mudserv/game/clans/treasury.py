"""A clan's coins. Each move changes a purse and the clan in one turn, and so in one commit."""

from mudserv.engine.world import Player, Refused, World
from mudserv.engine.world.world import MAX_GOLD
from mudserv.game.clans.membership import clan_of, tell_clan
from mudserv.game.clans.records import Clan, Clans, Rank
from mudserv.game.items.coins import check_purse, coins


def deposit(world: World, member: Player, amount: int) -> None:
    clan = clan_of(world, member)
    check_purse(world, member, amount)
    if clan.treasury + amount > MAX_GOLD:
        raise Refused("The treasury cannot hold that much.")
    world.pay(amount, payer=member, payee=None)
    clan.treasury += amount
    world.part(Clans).save(clan)
    tell_clan(world, clan, "{name} deposits {coins}.", name=member.name, coins=coins(world, amount))


def withdraw(world: World, officer: Player, amount: int) -> None:
    clan = clan_of(world, officer, Rank.OFFICER)
    if not 0 < amount <= clan.treasury:
        raise Refused("The treasury holds {coins}.", coins=coins(world, clan.treasury))
    _pay_out(world, clan, officer, amount)


def disband(world: World, clan: Clan, heir: Player) -> None:
    """`heir` gets what the treasury holds."""
    if clan.treasury:
        _pay_out(world, clan, heir, clan.treasury)
    world.part(Clans).disband(clan)
    tell_clan(world, clan, "{clan} is disbanded.", clan=clan.name)


def _pay_out(world: World, clan: Clan, payee: Player, amount: int) -> None:
    world.pay(amount, payer=None, payee=payee)
    clan.treasury -= amount
    world.part(Clans).save(clan)
    tell_clan(world, clan, "{name} withdraws {coins}.", name=payee.name, coins=coins(world, amount))
