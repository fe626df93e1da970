"""A note that is being written: in the editor, or a command at a time as in Merc and ROM."""

from typing import ClassVar, Final

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import STAFF, Facet, Player, Refused, World
from mudserv.game.clans.records import Clans
from mudserv.game.communication.editor import TextEditor
from mudserv.game.mail.mailboxes import Wrote, written_by
from mudserv.game.notes.records import NOTES, STAFF_WRITE, Note, Notes, Readers, boards_of

MAX_ON_A_BOARD: Final = 2000
"""Beyond this, the oldest makes way."""
MAX_FROM_ONE: Final = 20
"""In a day, on one board."""
MAX_READERS: Final = 20

_DAY: Final = 24 * 3600
_STAFF_WORDS: Final = frozenset({"staff", "imm", "imms", "immortal", "immortals"})
_MOMENT: Final = 0.001


class Draft(Facet):
    key: ClassVar[str] = "note draft"

    board: str = NOTES
    """The word that is typed for it."""
    to: Readers = Readers(everyone=True)
    subject: str = ""
    lines: list[str] = []


def readers_named(world: World, typed: str) -> Readers:
    """A word that is both a character's name and a clan's tag means the character."""
    words = dict.fromkeys(typed.lower().replace(",", " ").split())
    if not 0 < len(words) <= MAX_READERS:
        raise Refused("Give all, staff, or up to {most} names and clan tags.", most=MAX_READERS)
    characters, clans = [], []
    for word in (each for each in words if each != "all" and each not in _STAFF_WORDS):
        if (character_id := world.roster.id_of(word)) is not None:
            characters.append(character_id)
        elif clan := world.part(Clans).named(word):
            clans.append(clan.id)
        else:
            raise Refused("There is no player or clan called '{word}'.", word=word[:40])
    staff = not _STAFF_WORDS.isdisjoint(words)
    return Readers("all" in words, staff, tuple(characters), tuple(clans))


def readers_worded(world: World, to: Readers) -> str:
    clans = world.part(Clans).by_id
    names = [
        "all" if to.everyone else "",
        "staff" if to.staff else "",
        *map(world.roster.name_of, to.characters),
        *[clans[each].name for each in to.clans if each in clans],
    ]
    return ", ".join(filter(None, names)) or "nobody who is left"


def add_line(draft: Draft, line: str) -> None:
    lines = [*draft.lines, line]
    if len(lines) > TextEditor.max_lines or sum(map(len, lines)) > TextEditor.max_characters:
        raise Refused("The note cannot be any longer.")
    draft.lines = lines


def check_may_post(world: World, author: Player, word: str) -> str:
    """Returns the board that the word stands for."""
    board, staff = boards_of(world, author).get(word), author.rights & STAFF
    if board is None or (board in STAFF_WRITE and not staff):
        raise Refused("You cannot post to {board}.", board=word)
    since, notes = world.date() - _DAY, world.part(Notes).on[board]
    lately = sum(each.author_id == author.id and each.at > since for each in notes)
    if lately >= MAX_FROM_ONE and not staff:
        raise Refused("You can post {most} notes a day there.", most=MAX_FROM_ONE)
    return board


def post(world: World, author: Player, text: str) -> None:
    """Post their draft, with this as its text."""
    draft, notes = author.facet(Draft), world.part(Notes)
    if not text.strip():
        raise Refused("The note is blank. Write something first.")
    board = check_may_post(world, author, draft.board)
    letter = written_by(world, author, draft.subject or text.partition("\n")[0], text)
    world.propose(Wrote(author, letter))
    earlier = notes.on[board]
    # Later than every other, even if the machine's date has been set back, or it would seem read.
    at = max(letter.at, earlier[-1].at + _MOMENT) if earlier else letter.at
    notes.add(
        Note(world.new_id(), board, draft.to, author.name, letter.subject, text, at, author.id)
    )
    if len(earlier) > MAX_ON_A_BOARD:
        notes.remove(earlier[0])
    readers = readers_worded(world, draft.to)
    author.tell("You post it to {board}, for {readers}.", board=draft.board, readers=readers)
    discard_draft(world, author)


def discard_draft(world: World, author: Player) -> None:
    (author.facets or {}).pop(Draft.key, None)
    world.save(author)


@dataclass()
class DraftEditor(TextEditor):
    def save(self, text: str) -> None:
        post(self.world, self.player, text)

    def abandon(self) -> None:
        discard_draft(self.world, self.player)
        super().abandon()
