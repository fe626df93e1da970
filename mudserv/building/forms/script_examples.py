"""Whole triggers that a form offers to start from."""

from typing import Final

from msgspec import Struct


class Example(Struct, frozen=True):
    title: str
    owner: str
    types: str
    script: str
    argument: str = ""
    number: int = 100


EXAMPLES: Final = (
    Example(
        "A mob greets a player",
        "mob",
        "greet",
        "if %actor.is_pc%\n  wait 1 s\n  say Good day, %actor.name%.\nend",
    ),
    Example(
        "A mob answers a word",
        "mob",
        "speech",
        "wait 1 s\nsay I know nothing of any treasure, %actor.name%.",
        argument="treasure gold",
    ),
    Example("A mob fidgets now and then", "mob", "random", "emote hums a tune.", number=20),
    Example(
        "A mob bars the way north",
        "mob",
        "leave",
        "if %direction% == north\n  say Nobody goes that way.\n  return 0\nend",
    ),
    Example(
        "A room tells of someone's coming in",
        "room",
        "enter",
        "wait 1 s\n%send% %actor% A floorboard creaks under your foot.",
    ),
    Example(
        "A room has a command of its own",
        "room",
        "command",
        "%send% %actor% You pull the rope.\n%echo% A bell rings, far above.",
        argument="pull",
    ),
    Example(
        "An item does something when picked up",
        "item",
        "get",
        "wait 1 s\n%send% %actor% It is warm to the touch.",
    ),
)
