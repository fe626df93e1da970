"""What a player writes on a sheet of paper, which goes wherever the paper goes."""

from typing import ClassVar

from mudserv.engine.content.terms import ItemFlag, ItemKind
from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import BLANK, Line, sentence
from mudserv.engine.world import Facet, Item, Player, Refused, World, act, everything_in
from mudserv.game.communication.editor import TextEditor, as_lines
from mudserv.game.mail.mailboxes import Wrote, written_by


class Handwriting(Facet):
    key: ClassVar[str] = "handwriting"

    author: str = ""
    text: str = ""
    author_id: int | None = None


def writing_on(world: World, item: Item) -> list[Line]:
    if not item.has(Handwriting):
        return []
    written = item.facet(Handwriting)
    author = world.roster.signature(written.author_id, written.author)
    byline = sentence("<dim>In the hand of {author}:</>", author=author)
    return [BLANK, byline, *as_lines(written.text)]


def check_writable(writer: Player, paper: Item) -> None:
    if paper.proto.kind != ItemKind.NOTE or ItemFlag.QUEST in paper.proto.flags:
        raise Refused("You cannot write on {paper}.", paper=paper)
    if not paper.present or paper.root is not writer:
        raise Refused("You no longer have {paper}.", paper=paper)
    if paper.has(Handwriting):
        raise Refused("{paper} has been written on already.", paper=paper)
    if not any(item.proto.kind == ItemKind.PEN for item in everything_in(writer)):
        raise Refused("You have nothing to write with.")


@dataclass()
class NoteEditor(TextEditor):
    max_characters: ClassVar[int] = 1500
    max_lines: ClassVar[int] = 40

    paper: Item

    def save(self, text: str) -> None:
        world, writer = self.world, self.player
        if not text:
            raise Refused("The note is blank. Write something, or <command>/a</> to abandon it.")
        check_writable(writer, self.paper)
        world.propose(Wrote(writer, written_by(world, writer, "", text)))
        world.save(self.paper, durable=True)
        written = self.paper.facet(Handwriting)
        written.author, written.author_id, written.text = writer.name, writer.id, text
        writing = Wording(actor="You write on {paper}.", others="{actor} writes on {paper}.")
        act(writing, writer, paper=self.paper)
