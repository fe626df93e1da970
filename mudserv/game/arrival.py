"""What a player is given and shown on entering the game, and what is done as they leave."""

from typing import Final

from mudserv.engine.text import BLANK, document
from mudserv.engine.world import Player, World
from mudserv.game.characters.presence import Entered, Quit, extract
from mudserv.game.communication.notices import notice
from mudserv.game.items.kits import outfit
from mudserv.game.rooms.sight import show_room

_UNSAVED: Final = (
    "<warning>The game cannot save just now. Your character will be saved as soon as it can, "
    "and you can come back then.</>"
)


def enter_game(world: World, player: Player, *, new: bool) -> None:
    world.add_character(player)
    if new:
        world.save(player, durable=True)
        outfit(world, player)
    if credits := world.catalog.manifest.credits:
        player.send(*document(credits), BLANK)
    if motd := notice(world, "motd"):
        player.send(*motd, BLANK)
    show_room(world, player)
    world.emit(Entered(player, new))


def leave_game(world: World, player: Player) -> None:
    world.tracker.commit_to()
    world.save(player, durable=world.tracker.working)
    if not world.tracker.working:
        player.tell(_UNSAVED)
    world.emit(Quit(player))
    extract(world, player)
    if player.link is not None:
        player.link.hang_up()
