"""Notes as they are stored, who may read each, and which of them a player has read."""

from collections import defaultdict
from itertools import takewhile
from operator import attrgetter
from typing import ClassVar, Final

from msgspec import Struct

from mudserv.engine.world import STAFF, Facet, Player, World, reaction
from mudserv.game.characters.presence import Entered
from mudserv.game.clans.records import ClanDisbanded, Clans
from mudserv.game.communication.ignoring import ignores_by_name

NOTES: Final = "notes"
PENALTIES: Final = "penalties"
CLAN: Final = "clan"
BOARDS: Final = (NOTES, "ideas", "news", "changes", PENALTIES)
STAFF_WRITE: Final = frozenset({"news", "changes", PENALTIES})


class Readers(Struct, frozen=True, omit_defaults=True):
    everyone: bool = False
    staff: bool = False
    characters: tuple[int, ...] = ()
    clans: tuple[int, ...] = ()


class Note(Facet):
    """By its id, which comes from `World.new_id`."""

    key: ClassVar[str] = "notes"

    id: int
    board: str
    """One of `BOARDS`, or what `clan_board` gives."""
    to: Readers
    author: str
    """Their name at the time of writing."""
    subject: str
    text: str
    at: float
    author_id: int | None = None


class NotesRead(Facet):
    """On a player."""

    key: ClassVar[str] = "notes read"

    until: dict[str, float] = {}
    """For each board, the date up to which every note counts as read."""
    also: dict[str, list[int]] = {}
    """For each board, the later notes that they have read."""


def clan_board(clan_id: int) -> str:
    return f"{CLAN} {clan_id}"


class Notes:
    """Get it with `world.part(Notes)`. It checks no rule of play."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.on: dict[str, list[Note]] = defaultdict(list)
        """Each board's notes, oldest first."""
        for note in sorted(world.records.all(Note).values(), key=attrgetter("at")):
            self.on[note.board].append(note)

    def add(self, note: Note) -> None:
        self._world.records.put(str(note.id), note)
        self.on[note.board].append(note)
        self.on[note.board].sort(key=attrgetter("at"))

    def remove(self, note: Note) -> None:
        self._world.records.delete(Note, str(note.id))
        self.on[note.board].remove(note)


def boards_of(world: World, player: Player) -> dict[str, str]:
    """The boards that they can read, by the word that they type for each."""
    boards = {each: each for each in BOARDS if each != PENALTIES or player.rights & STAFF}
    clan = world.part(Clans).of(player.id)
    return boards | {CLAN: clan_board(clan.id)} if clan else boards


def is_for(world: World, note: Note, player: Player) -> bool:
    if ignores_by_name(player, note.author_id):
        return False
    to, clan = note.to, world.part(Clans).of(player.id)
    named = player.id == note.author_id or player.id in to.characters
    as_staff = to.staff and bool(player.rights & STAFF)
    return to.everyone or named or as_staff or (clan is not None and clan.id in to.clans)


def readable(world: World, player: Player, board: str) -> list[Note]:
    return [note for note in world.part(Notes).on[board] if is_for(world, note, player)]


def unread(world: World, player: Player, board: str) -> list[Note]:
    """Oldest first. It looks only at the notes since they last caught up."""
    read = player.facet(NotesRead) if player.has(NotesRead) else NotesRead()
    until, also = read.until.get(board, -1.0), set(read.also.get(board, ()))
    later = takewhile(lambda note: note.at > until, reversed(world.part(Notes).on[board]))
    new = [note for note in later if note.id not in also and note.author_id != player.id]
    return [note for note in reversed(new) if is_for(world, note, player)]


def mark_read(world: World, player: Player, note: Note) -> None:
    waiting = unread(world, player, note.board)
    if waiting == [note]:
        catch_up(world, player, note.board)
    elif note in waiting:
        also = player.facet(NotesRead).also
        extant = {each.id for each in world.part(Notes).on[note.board]}
        also[note.board] = [*extant.intersection(also.get(note.board, ())), note.id]
        world.save(player)


def catch_up(world: World, player: Player, board: str) -> None:
    if notes := world.part(Notes).on[board]:
        read = player.facet(NotesRead)
        read.until[board] = notes[-1].at
        read.also.pop(board, None)
        world.save(player)


@reaction(Entered)
def spare_newcomers(world: World, entered: Entered) -> None:
    """What was written before a character existed is not news to them."""
    if entered.new:
        for board in BOARDS:
            catch_up(world, entered.actor, board)


@reaction(ClanDisbanded)
def clear_clan_board(world: World, disbanded: ClanDisbanded) -> None:
    notes = world.part(Notes)
    for note in list(notes.on[clan_board(disbanded.clan.id)]):
        notes.remove(note)
