"""Reads the people of another game: a reader for each format, and one shape for what they give."""

from pathlib import Path

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.importers.players.circle import read_circle
from mudserv.importers.players.folder import OldFolder
from mudserv.importers.players.merc import read_merc
from mudserv.importers.players.records import OldGame
from mudserv.importers.players.rom import read_rom
from mudserv.importers.players.smaug import read_smaug
from mudserv.importers.players.tbamud import read_tbamud

_MERC_FAMILY = {"rom": read_rom, "smaug": read_smaug}


def read_people(folder: OldFolder) -> OldGame:
    """Of the game whose world `folder` was made from. Raises `Unreadable` if it has none."""
    root = Path(folder.reading.root)
    top = (root if root.is_dir() else root.parent).parent
    if rules := folder.dialect.get("rules"):
        if folder.find(top, "player"):
            return _MERC_FAMILY.get(rules, read_merc)(folder, top)
    elif players := folder.find(top, "plrfiles"):
        return read_tbamud(folder, top, players)
    elif players := folder.find(top, "etc/players"):
        return read_circle(folder, top, players)
    expected = (
        "player (Merc, ROM, SMAUG)" if rules else "plrfiles (tbaMUD) or etc/players (CircleMUD)"
    )
    raise Unreadable(Place(str(top)), f"holds no players: expected {expected}")
