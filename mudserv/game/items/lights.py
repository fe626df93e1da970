"""A light burns down while a player holds it up."""

from mudserv.engine.content.terms import Slot
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Player, World, act, reaction, timer
from mudserv.game.characters.presence import Entered
from mudserv.game.items.wearing import Wore
from mudserv.game.sky.calendar import hour_seconds


def _kindle(world: World, bearer: Character) -> None:
    light = bearer.wearing(Slot.LIGHT)
    burning = isinstance(bearer, Player) and light is not None and light.proto.light_hours
    if burning and world.timers.remaining(burn, bearer) is None:
        world.timers.start(burn, bearer, hour_seconds(world))


@timer("light")
def burn(world: World, bearer: Character, tag: str) -> None:
    light = bearer.wearing(Slot.LIGHT)
    if light is None or not (hours := light.proto.light_hours):
        return
    if hours == 1:
        going_out = Wording(
            actor="<warning>{item} goes out.</>", others="{actor}'s light goes out."
        )
        act(going_out, bearer, item=light)
    elif hours == 3:
        bearer.tell("{item} flickers. It will not last much longer.", item=light)
    world.alter(light, durable=False, light_hours=hours - 1)
    _kindle(world, bearer)


@reaction(Wore)
def burn_when_raised(world: World, wore: Wore) -> None:
    if wore.slot == Slot.LIGHT:
        if wore.item.proto.light_hours == 0:
            wore.actor.tell("It is burnt out, and gives no light.")
        _kindle(world, wore.actor)


@reaction(Entered)
def burn_on_return(world: World, entered: Entered) -> None:
    _kindle(world, entered.actor)
