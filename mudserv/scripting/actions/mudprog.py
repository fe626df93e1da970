"""SMAUG's commands that change a character, and ordinary commands from an item or a room.

SMAUG has an unseen mob give those in the owner's name. Here the ones that mean something without
a body are turned into script commands.
"""

from typing import Final

from mudserv.engine.world import Character, Item, Mob, Player, Room
from mudserv.game.characters.progress import set_level
from mudserv.scripting.actions.magic import MAGIC
from mudserv.scripting.actions.making import MAKING
from mudserv.scripting.actions.mobs import obey
from mudserv.scripting.actions.telling import TELLING
from mudserv.scripting.fields.figures import FIGURES
from mudserv.scripting.fields.mudprog import MUDPROG_FIELDS
from mudserv.scripting.finding import find, matching, need_character, reference
from mudserv.scripting.language.mudprog import SETTABLE
from mudserv.scripting.language.values import (
    completed,
    first_word,
    first_words,
    folded,
    is_number,
    number,
    plain,
)
from mudserv.scripting.reach import check_not_players
from mudserv.scripting.reports import ScriptError
from mudserv.scripting.run import Action, Run
from mudserv.scripting.vocabulary import ATTRIBUTES

_SIGNS: Final = {"'": "say", ",": "emote", ":": "emote"}
_LEAST: Final = {"hp": 1, "mana": 0, "move": 0, "full": 0, "thirst": 0}
"""SMAUG refuses less. To DG's fields, a hunger below 0 would mean none ever again."""


def act_as_owner(run: Run, line: str) -> None:
    if isinstance(run.owner, Mob):
        obey(run, line)
        return
    word, rest = (_SIGNS[line[0]], line[1:].lstrip()) if line[:1] in _SIGNS else first_word(line)
    if not (name := completed(word, _WITHOUT_A_BODY)):
        raise ScriptError(f"only a mob can give the command {plain(word)!r}")
    _WITHOUT_A_BODY[name](run, rest)


def _speak(run: Run, text: str) -> None:
    owner = run.owner
    name = MUDPROG_FIELDS[type(owner)]["called"](run, owner, "")
    TELLING["echo"](run, f"{name} {text}")


def _latest_loaded(run: Run, name: str) -> Item | None:
    """What a mob would hold after `mpoload` lies in the room, if an item or a room loaded it."""
    loaded = find(run, run.get("lastloaded") or "")
    if isinstance(loaded, Item) and isinstance(loaded.holder, Room):
        return next(matching(run, name, [loaded]), None)
    return None


def _give(run: Run, rest: str) -> None:
    name, receiver = first_words(rest, 2)
    item, target = _latest_loaded(run, name), find(run, receiver)
    if item and isinstance(target, Character):
        check_not_players(run, item)
        run.world.move(item, target)


def _drop(run: Run, name: str) -> None:
    """It already lies in the room, but `mpat` may name another."""
    if (item := _latest_loaded(run, name)) and item.holder is not run.room:
        check_not_players(run, item)
        run.world.move(item, run.room)


def junk(run: Run, name: str) -> None:
    if isinstance(run.owner, Mob):
        MAKING["junk"](run, name)
    elif _latest_loaded(run, name):
        MAKING["purge"](run, run.get("lastloaded") or "")


def _advance(run: Run, who: str) -> None:
    """By one level. A mob cannot raise someone who is above it."""
    pupil, owner = need_character(run, who), run.owner
    if isinstance(pupil, Player) and not (isinstance(owner, Mob) and pupil.level > owner.level):
        before = pupil.level
        set_level(run.world, pupil, before + 1)
        if pupil.level > before:
            TELLING["send"](run, f"{reference(pupil)} You rise to level {pupil.level}.")


def _set_figure(run: Run, rest: str) -> None:
    who, name, value = first_words(rest, 3)
    if (field := SETTABLE.get(name := folded(name))) is None:
        raise ScriptError(f"a character has no figure called {name!r}")
    wanted = number(value)
    if not is_number(folded(value)) or wanted < _LEAST.get(name, wanted):
        raise ScriptError(f"{name} cannot be set to {folded(value)!r}")
    target, figure = need_character(run, who), FIGURES[field]
    if field in ("hunger", "thirst"):  # SMAUG counts them up to 48, and DG to 24.
        wanted //= 2
    elif field in ATTRIBUTES:  # It is set as it would be with nothing worn and no spell.
        wanted -= target.base.get(ATTRIBUTES[field], 0)
    elif field not in ("align", "drunk"):
        wanted -= number(str(figure(run, target, "")))
    figure(run, target, str(wanted))


_WITHOUT_A_BODY: Final[dict[str, Action]] = {
    "cast": MAGIC["dg_cast"],
    "say": lambda run, text: _speak(run, f"says, '{text}'"),
    "emote": _speak,
    "give": _give,
    "drop": _drop,
}
MUDPROG: Final[dict[str, Action]] = {
    "mact": act_as_owner,
    "madvance": _advance,
    "mdiscard": junk,
    "mfigure": _set_figure,
}
