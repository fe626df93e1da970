"""Messages pinned up for whoever passes. Every copy of a board shows the same ones."""

from typing import ClassVar, Final

from mudserv.engine.content.terms import Owner
from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import (
    STAFF,
    Character,
    Facet,
    Item,
    Player,
    Refused,
    World,
    act,
)
from mudserv.game.behavior import Behavior, first_with
from mudserv.game.communication.editor import TextEditor
from mudserv.game.mail.mailboxes import Letter, Wrote, written_by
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
    mine = sum(each.author_id == author.id for each in messages)
    if mine >= MAX_FROM_ONE and not author.rights & STAFF:
        raise Refused("You have {most} messages here. Remove one first.", most=MAX_FROM_ONE)


@dataclass()
class MessageEditor(TextEditor):
    board_id: int
    subject: str

    def save(self, text: str) -> None:
        world, author = self.world, self.player
        if not text:
            raise Refused("The message is blank. Write something, or <command>/a</> to abandon it.")
        check_space_on(world, self.board_id, author)
        message = written_by(world, author, self.subject, text)
        world.propose(Wrote(author, message))
        world.records.put(str(self.board_id), Board([*messages_on(world, self.board_id), message]))
        act(Wording(actor="You pin up your message.", others="{actor} pins up a message."), author)


def take_down(world: World, player: Player, board_id: int, message: Letter) -> None:
    if message.author_id != player.id and not player.rights & STAFF:
        raise Refused("Only its author, or staff, can take that down.")
    kept = [each for each in messages_on(world, board_id) if each is not message]
    world.records.put(str(board_id), Board(kept))
    act(Wording(actor="You take the message down.", others="{actor} takes a message down."), player)
