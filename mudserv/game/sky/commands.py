"""Asking the time, and looking at the sky."""

from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.world import Refused
from mudserv.game.sky.calendar import clock_time, date_of
from mudserv.game.sky.weather import outlooks, weather_of

command = commands_under("information")


@command("time", aliases=("ti", "date"))
def time(turn: Turn) -> None:
    """Tell the hour and the date in the game."""
    date = date_of(turn.world)
    words = "It is {time} on {weekday}, day {day} of {month}, in the year {year}."
    turn.reply(words, time=clock_time(date.hour), **date._asdict())


@command("weather")
def weather(turn: Turn) -> None:
    """Look at the sky."""
    if not turn.actor.room.outdoors:
        raise Refused("You cannot see the sky from here.")
    sky = outlooks(turn.world)[weather_of(turn.world)].sky
    turn.reply("{sky} It is {light}.", sky=sky, light="night" if turn.world.sky.night else "day")
