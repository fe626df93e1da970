"""What a player is given and shown on entering the game, and what is done as they leave."""

from typing import Final

from mudserv.engine.text import BLANK, document
from mudserv.engine.world import Player, Started, World, reaction
from mudserv.game.characters import vitals
from mudserv.game.characters.classes import class_named
from mudserv.game.characters.presence import Entered, Quit, extract
from mudserv.game.communication.notices import notice
from mudserv.game.items.kits import outfit
from mudserv.game.rooms.sight import show_room
from mudserv.game.ruleset import formulas


def _add_new_stats(world: World, player: Player) -> None:
    """Give them the stats that the rules have gained since they last played."""
    if not world.terms.stats.keys() <= player.base.keys():
        usual = dict.fromkeys(world.terms.stats, 0) | world.terms.default_stats
        usual |= class_named(world, player.class_name).attributes
        player.base = {**usual, **formulas(world).natural_stats(player), **player.base}


@reaction(Started)
def update_those_playing(world: World, started: Started) -> None:
    """A hot restart may have changed the rules."""
    for player in world.players.values():
        _add_new_stats(world, player)
        world.refresh(player)


_UNSAVED: Final = "<warning>The game cannot save just now, and will save you as soon as it can.</>"


def enter_game(world: World, player: Player, *, new: bool) -> None:
    _add_new_stats(world, player)
    world.add_character(player)
    vitals.adjust(world, player)  # Starts their recovery, if they left hurt.
    if new:
        world.save(player, durable=True)
        outfit(world, player)
    if credits := world.catalog.manifest.credits:
        player.send(*document(credits), BLANK)
    if motd := notice(world, "motd"):
        player.send(*motd, BLANK)
    show_room(world, player)
    world.emit(Entered(player, new))


def leave_game(world: World, player: Player, *, switching: bool = False) -> None:
    world.tracker.commit_to()
    world.save(player, durable=world.tracker.working)
    if not world.tracker.working:
        player.tell(_UNSAVED)
    world.emit(Quit(player, switching))
    extract(world, player)
    if player.session is not None:
        player.session.hang_up()
