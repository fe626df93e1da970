"""Who is playing, here or on another mud."""

import re
from typing import Final

from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import Data, Line, row, sentence
from mudserv.engine.world import Player, Refused, Rights, Role, World
from mudserv.game.characters.titles import after_name, after_name_in_color, tags_of
from mudserv.game.clients.listing import counted, tap
from mudserv.game.communication.ignoring import away_message
from mudserv.game.features import has
from mudserv.game.networks import REMOTE, Networks, Visitor
from mudserv.game.tuning import classes

command = commands_under("who")

SHEET: Final = 200
"""The most players that one `who` puts into words, which is where its time goes."""
MAX_FOR_A_PEER: Final = 500
MAX_FILTERS: Final = 4

_MIN_CALLING_WIDTH: Final = 7
_LEVELS = re.compile(r"([0-9]{1,3})(?:-([0-9]{1,3}))?")

Matches = dict[str, Player]


@command("who [<which:text>]", aliases=("wh",), users=Rights.PLAYER | REMOTE)
def who(turn: Turn, which: str = "", mud: str = "") -> None:
    """List those who are playing.

    Narrow it by the start of a name, by <command>staff</>, or by what stands in the first brackets,
    where <command>who 10-20</> gives a range. A long list goes on with <command>who from NAME</>.

    <command>who @somewhere</> asks another mud.
    """
    if mud := mud or (which[1:].strip() if which.startswith("@") else ""):
        _ask(turn, mud)
        return
    if which == "@":
        raise Refused("Name a mud, as in <command>who @somewhere</>.")
    filters, first = which.lower().split(), ""
    if filters[-2:-1] == ["from"]:
        filters, first = filters[:-2], filters[-1]
    found = _matching(turn, filters)
    names = sorted([name for name in found if name >= first] if first else found)
    if isinstance(turn.actor, Visitor):
        turn.actor.send(Data(_for_the_wire(turn.world, found, names)))
        return
    listed = [found[name] for name in names[:SHEET]]
    least = _MIN_CALLING_WIDTH * has(turn.world, "classes")
    width = max([least, *[len(_calling(turn.world, player)) for player in listed]])
    lines = [_describe(turn, player, width) for player in listed]
    count = counted(len(found), "player")
    lines.append(sentence("{count} found." if filters else "{count} on-line.", count=count))
    if len(names) > SHEET:
        onward = " ".join(["who", *filters, "from", names[SHEET]])
        lines.append(sentence("The list goes on: {offer}", offer=tap(onward)))
    turn.page(lines)


@command("interwho <mud:word>", users=Rights.PLAYER)
def interwho(turn: Turn, mud: str) -> None:
    """List those who are playing on another mud, as <command>who @somewhere</> does."""
    _ask(turn, mud.removeprefix("@"))


def _ask(turn: Turn, mud: str) -> None:
    network, found = turn.world.part(Networks).find(mud)
    network.who(turn.actor, mud)
    turn.reply("You ask {mud} who is playing.", mud=found.name)


def _matching(turn: Turn, filters: list[str]) -> Matches:
    if len(filters) > MAX_FILTERS:
        raise Refused("Narrow the list by at most {most} words.", most=MAX_FILTERS)
    if len(numbers := [word for word in filters if word.isdecimal()]) == 2:  # ROM's range.
        filters = ["-".join(numbers), *[word for word in filters if word not in numbers]]
    found = turn.world.players
    for word in filters:
        found = _narrow(turn, found, word)
    senses = turn.actor.senses
    return {name: player for name, player in found.items() if player.known_to(senses)}


def _narrow(turn: Turn, found: Matches, word: str) -> Matches:
    if (levels := _LEVELS.fullmatch(word)) and has(turn.world, "levels"):
        low, high = sorted((int(levels[1]), int(levels[2] or levels[1])))
        return {name: player for name, player in found.items() if low <= player.level <= high}
    if word in ("staff", "immortals"):
        return {name: player for name, player in found.items() if player.role != Role.PLAYER}
    if word in classes(turn.world):
        return {name: player for name, player in found.items() if player.class_name == word}
    return {name: player for name, player in found.items() if name.startswith(word)}


def _calling(world: World, player: Player) -> str:
    if player.role != Role.PLAYER:
        return player.role.value
    return player.class_name if has(world, "classes") else ""


def _describe(turn: Turn, player: Player, width: int) -> Line:
    notes = {
        "invisible": player.staff_invisible,
        "away": away_message(player) is not None,
        "link lost": player.session is not None and not player.session.connected,
    }
    calling = _calling(turn.world, player)
    level = f"{player.level:>2}" if has(turn.world, "levels") else ""
    if turn.screen_reader:
        make, source = sentence, "{tags}{name}{title}{rank}{notes}."
        rank = "".join(
            [f" {word}" for word in (level and f"level {player.level}", calling) if word]
        )
        rank = rank and f",{rank}"
    else:
        make, source = row, "<dim>{rank}</>{tags}<player>{name}</>{title}<dim>{notes}</>"
        rank = " ".join(filter(None, (level, calling.ljust(width))))
        rank = f"[{rank}] " if rank.strip() else ""
    return make(
        source,
        rank=rank,
        tags=tags_of(turn.world, player),
        name=player.name,
        title=after_name_in_color(turn.world, player),
        notes="".join([f" ({note})" for note, applies in notes.items() if applies]),
    )


def _for_the_wire(world: World, found: Matches, names: list[str]) -> list[str]:
    players = [found[name] for name in names[:MAX_FOR_A_PEER]]
    form = "[{:>3}] {}" if has(world, "levels") else "{1}"
    rows = [form.format(player.level, player.name + after_name(player)) for player in players]
    return [*rows, f"and {len(names) - len(rows):,} more"] if len(names) > len(rows) else rows
