"""Messages pinned up for whoever passes. Every copy of a board shows the same ones."""

from dataclasses import dataclass
from typing import ClassVar, Final

from mudserv.engine.content.terms import Owner
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import (
    STAFF,
    Character,
    CharacterRemoved,
    CharacterRenamed,
    Facet,
    Item,
    Player,
    Refused,
    World,
    act,
    reaction,
)
from mudserv.game.behavior import Behavior, first_with
from mudserv.game.communication.editor import TextEditor
from mudserv.game.mail.mailboxes import MAX_SUBJECT, Letter, Wrote
from mudserv.game.targets import reachable

BOARD: Final = Behavior("board", "Holds the messages that players write.", (Owner.ITEM,))
MAX_MESSAGES: Final = 100
MAX_FROM_ONE: Final = 10


class Board(Facet):
    key: ClassVar[str] = "boards"

    messages: list[Letter] = []


def in_sight(reader: Character) -> Item | None:
    return first_with(BOARD, [item for item in reachable(reader) if reader.can_see(item)])


def board_near(reader: Character) -> Item:
    board = in_sight(reader)
    if board is None:
        raise Refused("You see no board here.")
    return board


def messages_on(world: World, board_id: int) -> list[Letter]:
    return (world.records.get(Board, str(board_id)) or Board()).messages


def check_space_on(world: World, board_id: int, author: Player) -> None:
    messages = messages_on(world, board_id)
    if len(messages) >= MAX_MESSAGES:
        raise Refused("The board is full.")
    mine = sum(each.author == author.name for each in messages)
    if mine >= MAX_FROM_ONE and not author.rights & STAFF:
        raise Refused("You have {most} messages here. Remove one first.", most=MAX_FROM_ONE)


@dataclass
class MessageEditor(TextEditor):
    board_id: int
    subject: str

    def save(self, text: str) -> None:
        world, author = self.world, self.player
        if not text:
            raise Refused("The message is blank. Write something, or <command>/a</> to abandon it.")
        check_space_on(world, self.board_id, author)
        message = Letter(author.name, self.subject[:MAX_SUBJECT], text, world.clock())
        world.propose(Wrote(author, message))
        world.records.put(str(self.board_id), Board([*messages_on(world, self.board_id), message]))
        act(Wording(actor="You pin up your message.", others="{actor} pins up a message."), author)


def take_down(world: World, player: Player, board_id: int, message: Letter) -> None:
    if message.author != player.name and not player.rights & STAFF:
        raise Refused("Only its author, or staff, can take that down.")
    kept = [each for each in messages_on(world, board_id) if each is not message]
    world.records.put(str(board_id), Board(kept))
    act(Wording(actor="You take the message down.", others="{actor} takes a message down."), player)


def _reattribute(world: World, old: str, new: str) -> None:
    for key, board in world.records.all(Board).items():
        for message in board.messages:
            if message.author.lower() == old.lower():
                message.author = new
                world.records.put(key, board)


@reaction(CharacterRemoved)
def disown_messages(world: World, removed: CharacterRemoved) -> None:
    _reattribute(world, removed.name, f"{removed.name} (gone)")


@reaction(CharacterRenamed)
def follow_author(world: World, renamed: CharacterRenamed) -> None:
    _reattribute(world, renamed.old, renamed.new)
