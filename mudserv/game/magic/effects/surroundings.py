"""Effects on a place, or on the sky."""

from mudserv.engine.content.terms import RoomFlag
from mudserv.engine.world import Refused, Room, World, echo, timer
from mudserv.game.characters.pvp import check_imposition
from mudserv.game.magic.effect import Casting, EffectSettings, effect
from mudserv.game.sky.calendar import hour_seconds
from mudserv.game.sky.weather import shift_weather


class Darkening(EffectSettings, frozen=True, kw_only=True):
    hours: float


@effect("darken", Darkening)
def darken(casting: Casting, settings: Darkening) -> bool:
    """Puts out the daylight and the room's own lamps. A light that is carried still serves."""
    world, caster, room = casting.world, casting.caster, casting.caster.room
    if RoomFlag.PEACEFUL in room.proto.flags:
        raise Refused("The dark will not settle in a place of peace.")
    for one in room.characters:
        check_imposition(world, caster, one)
    echo(room, "<magic>Darkness wells up and fills the place.</>")
    world.set_shrouded(room, True)
    world.timers.start(lift, room, settings.hours * hour_seconds(world))
    return True


@timer("shroud")
def lift(world: World, room: Room, tag: str) -> None:
    world.set_shrouded(room, False)
    echo(room, "<dim>The darkness thins and is gone.</>")


@effect("weather", EffectSettings)
def weather(casting: Casting, settings: EffectSettings) -> bool:
    wish = casting.words.lower()
    if wish not in ("better", "worse"):
        raise Refused("Say whether the weather is to be better or worse.")
    shift_weather(casting.world, 1 if wish == "worse" else -1)
    return True
