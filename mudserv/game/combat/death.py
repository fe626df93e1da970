"""Dying, and what it costs."""

from typing import Final

from mudserv.engine.content.terms import Position, RoomFlag
from mudserv.engine.content.zone import Wording
from mudserv.engine.text import BLANK, markup
from mudserv.engine.world import Character, Item, Player, Refused, World, act
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import remove_affect
from mudserv.game.characters.positions import set_position
from mudserv.game.characters.presence import extract
from mudserv.game.characters.progress import gain_experience
from mudserv.game.combat.corpses import make_corpse
from mudserv.game.fights.engagement import withdraw
from mudserv.game.fights.events import Died, Dying
from mudserv.game.followers import pets
from mudserv.game.followers.groups import companions
from mudserv.game.movement.moving import recall_room
from mudserv.game.ruleset import formulas
from mudserv.game.tuning import tuning

_DIES: Final = Wording(actor="<harm>You have been killed!</>", others="<bold>{actor} is dead!</>")
_UNDER_WAY: Final = -1000
"""As health, while a death's scripts run, so that one of them cannot cause it again."""


def kill(world: World, victim: Character, killer: Character | None = None) -> None:
    """Kill outright, with no check of who may harm whom."""
    if not victim.present or victim.health == _UNDER_WAY:
        return
    world.tracker.commit_to()
    killer = victim.opponent if killer in (None, victim) else killer
    credited = tuple(each for each in companions(killer) if each is not victim) if killer else ()
    if _last_words(world, Dying(victim, killer)):
        act(_DIES, victim)
    if not victim.present:
        return
    room = victim.room
    withdraw(world, victim)
    if isinstance(victim, Player):
        corpse = _send_back(world, victim)
    else:
        corpse = make_corpse(world, victim, room)
        pets.strike_off(world, victim)
        extract(world, victim)
    world.emit(Died(victim, killer, room, corpse, credited))


def _last_words(world: World, dying: Dying) -> bool:
    """Let scripts run, and return whether the death is to be told."""
    if dying.victim.position == Position.STUNNED:
        set_position(world, dying.victim, Position.STANDING)
    dying.victim.health = _UNDER_WAY
    try:
        world.propose(dying)
    except Refused:
        return False
    finally:
        dying.victim.health = 0
    return dying.victim.present


def _send_back(world: World, player: Player) -> Item:
    rules = tuning(world).death
    home, cost = recall_room(world, player), formulas(world).death_cost(player)
    novice = player.level < rules.free_until_level
    spared_the_walk = novice or RoomFlag.DEATH_TRAP in player.room.proto.flags
    corpse = make_corpse(world, player, home if spared_the_walk else player.room)
    for name in list(player.affects):
        remove_affect(world, player, name)
    set_position(world, player, rules.position)
    vitals.adjust(world, player, health=formulas(world).health_after_death(player) - player.health)
    player.busy_until = 0
    player.tell("The dark lets go of you, and you wake somewhere familiar.")
    player.send(BLANK)
    pets.transport_with_pets(world, player, home)
    if lost := -gain_experience(world, player, -cost):
        player.tell("You have lost {lost:,} experience.", lost=lost)
    if corpse.room is home:
        player.tell("Your corpse is here: <command>get all corpse</>, then <command>wear all</>.")
    else:
        player.tell(
            "Your corpse lies at {place}. Fetch your things, or they will come back to you in "
            "{minutes} minutes.",
            place=markup.spans(corpse.room.proto.name),
            minutes=round(rules.player_corpse_seconds / 60),
        )
    return corpse
