"""Snooping and switching, and all that puts an end to them.

A snooper always outranks whom they watch, so no chain of snoops can close into a loop.
"""

from typing import Final

from mudserv.engine.world import Mob, Player, Refused, Rights, Started, World, reaction
from mudserv.game.characters.presence import Gone
from mudserv.game.characters.roles import Appointed
from mudserv.game.clients.links import LinkLost
from mudserv.game.communication.talk import Told
from mudserv.game.fights.events import Died
from mudserv.game.rooms.sight import show_room
from mudserv.game.staff.ports import StaffService
from mudserv.game.staff.ranks import outranks


class Snoops:
    """Whom each snooper watches: the desk's `watchers`, the other way round."""

    def __init__(self, world: World) -> None:
        self._desk = desk = world.port(StaffService)
        self.watched = {
            watcher: player
            for player in world.players.values()
            for watcher in desk.watchers(player)
        }

    def start(self, watcher: Player, player: Player) -> None:
        self.stop(watcher)
        self._desk.set_watchers(player, (*self._desk.watchers(player), watcher))
        self.watched[watcher] = player

    def stop(self, watcher: Player) -> bool:
        """Returns whether they were snooping."""
        if (player := self.watched.pop(watcher, None)) is None:
            return False
        others = tuple(each for each in self._desk.watchers(player) if each is not watcher)
        self._desk.set_watchers(player, others)
        self._desk.body(watcher).tell("You are no longer snooping {name}.", name=player.name)
        return True


def switch_into(world: World, player: Player, mob: Mob) -> None:
    if mob.outbox is not None:
        raise Refused("Someone else has switched into {mob}.", mob=mob)
    world.port(StaffService).possess(player, mob)
    mob.tell("You are now {name}. Type <command>return</> to be yourself.", name=mob.name)
    show_room(world, mob)


def return_to_body(world: World, player: Player) -> None:
    if world.port(StaffService).release(player) and player.present:
        player.tell("You return to your own body.")
        show_room(world, player)


def end_surveillance(world: World, player: Player) -> None:
    return_to_body(world, player)
    world.part(Snoops).stop(player)


@reaction(Started)
def find_snoops(world: World, started: Started) -> None:
    """Those that a restart has carried over. Later, it would be a sweep of all the players."""
    world.part(Snoops)


@reaction(Gone)
def let_go(world: World, gone: Gone) -> None:
    actor = gone.actor
    if isinstance(actor, Player):
        end_surveillance(world, actor)
        for watcher in world.port(StaffService).watchers(actor):
            world.part(Snoops).stop(watcher)
    elif actor.outbox is not None and (owner := world.port(StaffService).possessor(actor)):
        return_to_body(world, owner)


@reaction(Appointed)
def review_rank(world: World, appointed: Appointed) -> None:
    player = appointed.actor
    if appointed.former.rights & ~player.role.rights:
        world.port(StaffService).interrupt(player)  # They opened any editor with the old rights.
    if not player.rights & Rights.ADMIN:
        end_surveillance(world, player)
    snoops = world.part(Snoops)
    for watcher, watched in list(snoops.watched.items()):
        if not outranks(world, watcher, watched):
            snoops.stop(watcher)


def _wake_up(world: World, event: LinkLost | Died) -> None:
    player = event.actor if isinstance(event, LinkLost) else event.victim
    if isinstance(player, Player):
        return_to_body(world, player)


WAKINGS: Final = (reaction(LinkLost)(_wake_up), reaction(Died)(_wake_up))


@reaction(Told)
def pass_tell_on(world: World, told: Told) -> None:
    """An empty body hears nothing."""
    if isinstance(told.target, Player) and told.target.outbox is None:
        body = world.port(StaffService).body(told.target)
        body.tell(Told.wording.target, actor=told.actor, text=told.text)
