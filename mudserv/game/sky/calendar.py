"""The game's hours and days. The date follows from the clock, so it runs on through a restart."""

from typing import Annotated, ClassVar, Final, NamedTuple

from msgspec import Meta

from mudserv.engine.content.fields import Positive, Record
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import markup
from mudserv.engine.world import (
    Event,
    Facet,
    Room,
    Sky,
    Started,
    World,
    ZoneState,
    reaction,
    timer,
    topics,
)
from mudserv.engine.world.senses import ORDINARY
from mudserv.engine.world.tables import Table
from mudserv.engine.world.timers import TimerKind


class Calendar(Record, frozen=True, kw_only=True):
    hour_seconds: Positive
    first_hour: int
    dawn: int
    dusk: int
    days_in_month: Positive
    weekdays: Annotated[tuple[str, ...], Meta(min_length=1)]
    months: Annotated[tuple[str, ...], Meta(min_length=1)]
    signs: dict[int, str]


calendar: Final = Table("calendar", Calendar)


def hour_seconds(world: World) -> int:
    return calendar(world).hour_seconds


class Epoch(Facet):
    key: ClassVar[str] = "calendar"

    began_at: float = 0


class Date(NamedTuple):
    hour: int
    weekday: str
    day: int
    month: str
    year: int


@dataclass(slots=True)
class HourStruck(Event):
    hour: int


def _hours(world: World) -> float:
    """Since the midnight before the game began."""
    epoch = world.records.get(Epoch, "epoch")
    if epoch is None:
        world.records.put("epoch", epoch := Epoch(world.clock()), durable=False)
    # A timer may fire half a pulse early, and must still find its hour begun.
    return (
        max(0, world.clock() + 0.1 - epoch.began_at) / hour_seconds(world)
        + calendar(world).first_hour
    )


def hour_of(world: World) -> int:
    return int(_hours(world)) % 24


def seconds_until(world: World, hour: float) -> float:
    """Until the clock next shows it, and a moment more, so that the hour has been struck."""
    return (hour - _hours(world)) % 24 * hour_seconds(world) + 0.5


def date_of(world: World) -> Date:
    days, hour = divmod(int(_hours(world)), 24)
    months, day = divmod(days, calendar(world).days_in_month)
    year, month = divmod(months, len(calendar(world).months))
    weekday = calendar(world).weekdays[days % len(calendar(world).weekdays)]
    return Date(hour, weekday, day + 1, calendar(world).months[month], year + 1)


def clock_time(hour: int) -> str:
    hour %= 24
    if hour % 12 == 0:
        return "noon" if hour else "midnight"
    part = "morning" if hour < 12 else "afternoon" if hour < 18 else "evening"
    return f"{hour % 12} in the {part}"


def _watched_outdoors(zone: ZoneState) -> list[Room]:
    rooms = dict.fromkeys([player.room for player in zone.players])
    return [room for room in rooms if room.outdoors]


@timer("sky_sign")
def show_sign(world: World, zone: ZoneState, words: str) -> None:
    line = markup.line(f"<dim>{words}</>")
    for room in _watched_outdoors(zone):
        for senses, feed in room.feeds.items():
            if senses & ORDINARY == ORDINARY:
                feed.send(line)


@timer("daylight")
def change_the_light(world: World, zone: ZoneState, tag: str) -> None:
    for room in _watched_outdoors(zone):
        for character in room.characters:
            if character.outbox is not None:
                character.outbox.mark_stale(topics.ROOM)


def _in_each_zone(world: World, kind: TimerKind[ZoneState], tag: str = "") -> None:
    """A turn for each, since thousands may be out of doors."""
    for zone in world.zones.loaded.values():
        if zone.players:
            world.timers.start(kind, zone, 0, tag)


def tell_outdoors(world: World, words: str) -> None:
    """Tell those who can see the sky, at the next pulse."""
    _in_each_zone(world, show_sign, words)


def _keep_time(world: World) -> None:
    night = not calendar(world).dawn <= hour_of(world) < calendar(world).dusk
    if night != world.sky.night:
        world.sky.night = night
        _in_each_zone(world, change_the_light)
    world.timers.start(strike, world.sky, (1 - _hours(world) % 1) * hour_seconds(world) + 0.1)


@reaction(Started)
def start_the_clock(world: World, started: Started) -> None:
    _keep_time(world)


@timer("hour")
def strike(world: World, sky: Sky, tag: str) -> None:
    _keep_time(world)
    hour = hour_of(world)
    if sign := calendar(world).signs.get(hour):
        tell_outdoors(world, sign)
    world.emit(HourStruck(hour))
