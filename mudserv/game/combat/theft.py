"""Picking pockets."""

from contextlib import suppress
from typing import Final

from mudserv.engine.content.terms import ItemFlag
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Item, Mob, Refused, World, act
from mudserv.game.characters import skills, vitals
from mudserv.game.characters.pvp import check_theft
from mudserv.game.combat.rounds import attack
from mudserv.game.fights.events import Attacked
from mudserv.game.items.carrying import check_can_carry
from mudserv.game.items.coins import coins
from mudserv.game.movement.stealth import reveal
from mudserv.game.ruleset import formulas

_CAUGHT: Final = Wording(
    actor="{target} catches you in the act!",
    target="<warning>You catch {actor} with a hand in your pocket!</>",
    others="{target} catches {actor} picking {target:his} pocket!",
)


def steal(world: World, thief: Character, victim: Character, item: Item | None) -> None:
    """With no `item`, coins."""
    skills.require(world, thief, "steal")
    check_theft(world, thief, victim)
    if victim.opponent is not None:
        raise Refused("{victim} will not keep still.", victim=victim)
    if item is not None:
        check_can_carry(world, thief, item)
        if item.proto.flags & {ItemFlag.NO_DROP, ItemFlag.QUEST}:
            raise Refused("You cannot work {item} loose.", item=item)
    world.propose(Attacked(thief, victim))
    vitals.lag(world, thief, 1)
    if not skills.check(world, thief, "steal", -item.weight if item else 0, victim):
        caught(world, thief, victim)
    elif item is not None:
        world.move(item, thief)
        thief.tell("You slip {item} away from {victim}.", item=item, victim=victim)
    elif amount := cut_purse(world, thief, victim):
        thief.tell("You lift {coins} from {victim}.", coins=coins(world, amount), victim=victim)
    else:
        thief.tell("{victim} has no {units}.", victim=victim, units=world.terms.money.many)


def cut_purse(world: World, thief: Character, victim: Character) -> int:
    """Returns how many coins it brings."""
    amount = formulas(world).stolen_coins(thief, victim)
    world.pay(amount, payer=victim, payee=thief)
    return amount


def caught(world: World, thief: Character, victim: Character) -> None:
    reveal(world, thief)
    act(_CAUGHT, thief, victim)
    world.emit(Attacked(thief, victim))
    if isinstance(victim, Mob):
        with suppress(Refused):
            attack(world, victim, thief)
