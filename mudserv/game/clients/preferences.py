"""How a player likes the game to behave."""

from typing import ClassVar

from mudserv.engine.world import Facet


class Preferences(Facet):
    key: ClassVar[str] = "preferences"

    prompt: str = ""
    """Empty for the usual one."""
    aliases: dict[str, str] = {}
    color: bool = True
    screen_reader: bool | None = None
    """None leaves it to the client."""
    page_length: int | None = None
    """None follows the window, and 0 turns the pager off."""
    width: int | None = None
    brief: bool = False
    compact: bool = False
    autoexit: bool = True
    autoloot: bool = False
    autogold: bool = True
    autosac: bool = False
    autoassist: bool = True
    autosplit: bool = True
    autodoor: bool = False
    autokey: bool = False
    automap: bool = False
    nofollow: bool = False
    noloot: bool = True
    nosummon: bool = False
    notell: bool = False
    quiet: bool = False
    web_page: bool = True
    wimpy: int = 0
    channels_off: list[str] = []

    def hears(self, channel: str) -> bool:
        return not self.quiet and channel not in self.channels_off
