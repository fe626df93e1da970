"""One sky for the whole world, which changes a step at a time."""

from enum import StrEnum, auto
from typing import ClassVar, Final

from mudserv.engine.content.fields import Percent, Record
from mudserv.engine.world import Facet, World, reaction
from mudserv.engine.world.tables import Table
from mudserv.game.features import has
from mudserv.game.sky.calendar import HourStruck, tell_outdoors


class Weather(StrEnum):
    CLEAR = auto()
    CLOUDY = auto()
    RAIN = auto()
    STORM = auto()


class Outlook(Record, frozen=True, kw_only=True):
    sky: str
    worsens: Percent = 0
    improves: Percent = 0
    worsened: str = ""
    improved: str = ""


outlooks: Final = Table("weather", dict[Weather, Outlook])


class Overhead(Facet):
    key: ClassVar[str] = "weather"

    weather: Weather = Weather.CLEAR


def weather_of(world: World) -> Weather:
    return world.sky.facet(Overhead).weather


def shift_weather(world: World, worse: int) -> None:
    """By so many steps toward a storm; below 0, toward a clear sky."""
    scale = list(Weather)
    overhead = world.sky.facet(Overhead)
    new = scale[max(0, min(scale.index(overhead.weather) + worse, len(scale) - 1))]
    if new != overhead.weather:
        overhead.weather = new
        outlook = outlooks(world)[new]
        tell_outdoors(world, outlook.worsened if worse > 0 else outlook.improved)


@reaction(HourStruck)
def drift(world: World, struck: HourStruck) -> None:
    if not has(world, "weather"):
        return
    outlook = outlooks(world)[weather_of(world)]
    roll = world.rng.randrange(100)
    if roll < outlook.worsens + outlook.improves:
        shift_weather(world, 1 if roll < outlook.worsens else -1)
