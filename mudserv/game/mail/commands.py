"""Letters, boards and notes."""

from collections.abc import Sequence
from hashlib import blake2b

from msgspec.json import encode

from mudserv.engine.content.terms import Position
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import BLANK, Line, sentence
from mudserv.engine.world import Refused, Rights, World, reaction
from mudserv.game.behavior import uses
from mudserv.game.clients.listing import ago, counted, table, tap
from mudserv.game.communication.editor import as_lines
from mudserv.game.items.handling import Examined
from mudserv.game.mail import boards, mailboxes, notes
from mudserv.game.mail.boards import BOARD
from mudserv.game.mail.mailboxes import Letter, author_of
from mudserv.game.targets import character_id_of, find, row_meant

command = commands_under("writing")


def _mark(letter: Letter) -> str:
    """A letter has no id, and so a link names it by what it is."""
    return blake2b(
        encode((letter.author, letter.at, letter.subject, letter.text)), digest_size=4
    ).hexdigest()


def _index(turn: Turn, letters: Sequence[Letter], reading: str) -> list[Line]:
    world, now = turn.world, turn.world.date()
    rows = [
        (
            number,
            tap(each.subject, f"{reading} #{_mark(each)}"),
            author_of(world, each),
            ago(now - each.at),
        )
        for number, each in enumerate(letters, 1)
    ]
    return table(turn, ("", "", "From", ""), rows)


def _numbered(letters: Sequence[Letter], number: str) -> Letter:
    return row_meant(number, letters, _mark)


def _show(turn: Turn, letter: Letter) -> None:
    when = ago(turn.world.date() - letter.at)
    subject = sentence("<title>{subject}</>", subject=letter.subject)
    byline = sentence(
        "<dim>From {author}, {when}</>", author=author_of(turn.world, letter), when=when
    )
    turn.page([subject, byline, BLANK, *as_lines(letter.text)])


def _list_mail(turn: Turn, arrived: int) -> None:
    letters = mailboxes.collected_by(turn.world, turn.player)
    lines = _index(turn, letters, "mail read")
    if arrived:
        lines.insert(0, sentence("You collect {new}.", new=counted(arrived, "new letter")))
    if waiting := mailboxes.waiting_for(turn.world, turn.player):
        lines.append(sentence("A post office holds {new} for you.", new=counted(waiting, "letter")))
    if letters:
        lines.append(sentence("<dim>Type <command>mail read</> and a number.</>"))
    turn.page(lines or [sentence("You have no mail.")])


def _write_letter(turn: Turn, recipient_id: int, subject: str) -> None:
    if not mailboxes.at_post_office(turn.world, turn.player):
        raise Refused("Letters are sent from a post office.")
    name = mailboxes.check_deliverable(turn.world, turn.player, recipient_id)
    turn.reply("You begin a letter to {name}.", name=name)
    mailboxes.LetterEditor(turn.world, turn.player, recipient_id, subject).open()


@command(
    "mail [<what:word>] [<more:text>]",
    aliases=("check", "receive"),
    users=Rights.PLAYER,
    in_fight=False,
)
def mail_(turn: Turn, what: str = "", more: str = "") -> None:
    """Write to a player, even one who is away, or read your letters.

    <pre>
    <command>mail</>                 collect and list
    <command>mail NAME [SUBJECT]</>  write a letter
    <command>mail read [N]</>        read one, or the latest
    <command>mail reply N</>         answer one
    <command>mail delete N|all</>    throw letters away
    </pre>

    Letters are sent and collected at a post office, if this world has any.
    """
    world, player = turn.world, turn.player
    arrived = 0
    if what.lower() in ("", "list", "read") and mailboxes.at_post_office(world, player):
        arrived = mailboxes.collect(world, player)
    letters = mailboxes.collected_by(world, player)
    match what.lower():
        case "" | "list":
            _list_mail(turn, arrived)
        case "read":
            _show(turn, _numbered(letters, more or str(len(letters))))
        case "reply":
            letter = _numbered(letters, more)
            if letter.author_id is None:
                raise Refused("That character no longer exists.")
            _write_letter(turn, letter.author_id, f"Re: {letter.subject.removeprefix('Re: ')}")
        case "delete":
            doomed = letters if more.lower() == "all" else [_numbered(letters, more)]
            mailboxes.discard(world, player, doomed)
            turn.reply("You throw away {letters}.", letters=counted(len(doomed), "letter"))
        case "to" | "send":
            name, _, subject = more.partition(" ")
            _write_letter(turn, character_id_of(world, name), subject)
        case _:
            _write_letter(turn, character_id_of(world, what), more)


def _list_board(turn: Turn, board_id: int) -> None:
    lines = _index(turn, boards.messages_on(turn.world, board_id), "board read")
    hint = "Type <command>read</> and a number, or" if lines else "Nothing is posted. Type"
    turn.page([*lines, sentence(f"<dim>{hint} <command>write</> and a subject.</>")])


@reaction(Examined)
def show_board(world: World, examined: Examined) -> None:
    if uses(examined.item.proto, BOARD):
        _list_board(Turn(world, examined.actor, examined.actor.rights), examined.item.proto.id)


@command(
    "board [<what:word>] [<more:text>]",
    users=Rights.PLAYER,
    position=Position.RESTING,
)
def board(turn: Turn, what: str = "list", more: str = "") -> None:
    """List the messages on a board that is here.

    <command>read 3</> reads one, <command>write</> and a subject posts one, and
    <command>remove 3</> takes down one of your own. Each also works after <command>board</>.
    """
    board_id = boards.board_near(turn.actor).proto.id
    messages = boards.messages_on(turn.world, board_id)
    match what.lower():
        case "list":
            _list_board(turn, board_id)
        case "read":
            _show(turn, _numbered(messages, more))
        case "remove":
            boards.take_down(turn.world, turn.player, board_id, _numbered(messages, more))
        case "write" if more:
            boards.check_space_on(turn.world, board_id, turn.player)
            boards.MessageEditor(turn.world, turn.player, board_id, more).open()
        case _:
            raise Refused("Try: <command>board [read N | write SUBJECT | remove N]</>")


@command("write <subject:text>", users=Rights.PLAYER, position=Position.RESTING, in_fight=False)
def write(turn: Turn, subject: str) -> None:
    """Post a message on a board that is here, or write a note.

    <command>write on paper</> needs something to write on, and a pen.
    """
    player = turn.player
    paper = find(player, subject.lower().removeprefix("on "), player.items)
    if paper is not None and (subject.lower().startswith("on ") or not boards.in_sight(player)):
        notes.check_writable(player, paper)
        notes.NoteEditor(turn.world, player, paper).open()
    else:
        board.handler(turn, "write", subject)
