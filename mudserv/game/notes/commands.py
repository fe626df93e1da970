"""Reading and writing notes."""

from typing import Final

from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import BLANK, Line, Spans, sentence
from mudserv.engine.world import STAFF, Player, Refused, Rights, World, reaction
from mudserv.game.characters.presence import Entered
from mudserv.game.clans.membership import clan_of
from mudserv.game.clans.records import Rank
from mudserv.game.clients.listing import ago, counted, listed, table, tap
from mudserv.game.communication.editor import as_lines
from mudserv.game.mail.mailboxes import MAX_SUBJECT
from mudserv.game.notes import drafts, records
from mudserv.game.notes.drafts import Draft, DraftEditor, readers_worded
from mudserv.game.notes.records import BOARDS, CLAN, NOTES, Note, Notes, boards_of
from mudserv.game.targets import row_index, row_meant

command = commands_under("writing")

MAX_LISTED: Final = 100


def _board(turn: Turn, word: str) -> str:
    if word == CLAN:
        clan_of(turn.world, turn.player)
    if (board := boards_of(turn.world, turn.player).get(word or NOTES)) is None:
        raise Refused("Only staff can read that board.")
    return board


def _author(world: World, note: Note) -> str:
    return world.roster.signature(note.author_id, note.author)


def _show(turn: Turn, note: Note) -> None:
    world = turn.world
    byline = sentence(
        "<dim>From {author} to {readers}, {when}</>",
        author=_author(world, note),
        readers=readers_worded(world, note.to),
        when=ago(world.date() - note.at),
    )
    records.mark_read(world, turn.player, note)
    subject = sentence("<title>{subject}</>", subject=note.subject)
    turn.page([subject, byline, BLANK, *as_lines(note.text)])


def _show_next(turn: Turn, word: str) -> None:
    world, player = turn.world, turn.player
    for board in [_board(turn, word)] if word else boards_of(world, player).values():
        if waiting := records.unread(world, player, board):
            _show(turn, waiting[0])
            return
    offer = tap(f"note {word} list" if word else "note list")
    turn.reply("You have no unread notes. {offer} shows the others.", offer=offer)


def _numbered(turn: Turn, word: str, number: str) -> Note:
    notes = records.readable(turn.world, turn.player, _board(turn, word))
    return row_meant(number, notes, lambda note: note.id)


def _list(turn: Turn, word: str, last: str) -> None:
    world, board, verb = turn.world, _board(turn, word), f"note {word}".strip()
    notes = records.readable(world, turn.player, board)
    new = {each.id for each in records.unread(world, turn.player, board)}
    end = (row_index(last, len(notes)) or 0) + 1 if last else len(notes)
    start = max(0, end - MAX_LISTED)
    rows = [
        (
            number,
            tap(each.subject, f"{verb} read #{each.id}"),
            _author(world, each),
            ago(world.date() - each.at),
            "new" if each.id in new else "",
        )
        for number, each in enumerate(notes[start:end], start + 1)
    ]
    lines: list[Line] = table(turn, ("", "", "From", "", ""), rows)
    if start:
        lines.append(sentence("Earlier ones: {offer}", offer=tap(f"{verb} list {start}")))
    hint = "Nothing is posted. Type <command>{verb} write</> and a subject."
    turn.page(lines or [sentence(hint, verb=verb)])


def _remove(turn: Turn, word: str, note: Note) -> None:
    if note.author_id != turn.actor.id and not turn.rights & STAFF:
        if word != CLAN:
            raise Refused("Only its author, or staff, can remove that.")
        clan_of(turn.world, turn.player, Rank.OFFICER)
    turn.world.part(Notes).remove(note)
    turn.reply("You remove '{subject}'.", subject=note.subject)


def _catch_up(turn: Turn, word: str) -> None:
    for board in [_board(turn, word)] if word else boards_of(turn.world, turn.player).values():
        records.catch_up(turn.world, turn.player, board)
    turn.reply("You have caught up.")


def _show_draft(turn: Turn, draft: Draft) -> None:
    heading = sentence(
        "<dim>A draft to {board}, for {readers}:</> {subject}",
        board=draft.board,
        readers=readers_worded(turn.world, draft.to),
        subject=draft.subject,
    )
    turn.page([heading, *as_lines("\n".join(draft.lines))])


def _compose(turn: Turn, word: str, what: str, more: str) -> None:
    world, player = turn.world, turn.player
    draft = player.facet(Draft)
    drafts.check_may_post(world, player, word or draft.board)
    draft.board = word or draft.board
    if what == "to":
        draft.to = drafts.readers_named(world, more)
    elif what == "+":
        drafts.add_line(draft, more)
    elif what == "-":
        del draft.lines[-1:]
    elif what in ("subject", "write"):
        draft.subject = more[:MAX_SUBJECT] or draft.subject
    if what in ("post", "send"):
        drafts.post(world, player, "\n".join(draft.lines))
        return
    world.save(player)
    if what == "write":
        readers = readers_worded(world, draft.to)
        turn.reply("You begin a note to {board}, for {to}.", board=draft.board, to=readers)
        DraftEditor(world, player).open("\n".join(draft.lines))
    elif what == "+":
        turn.reply("Line {number} added.", number=len(draft.lines))
    else:
        _show_draft(turn, draft)


@command("note [<words:text>]", aliases=("notes",), users=Rights.PLAYER)
def note_(turn: Turn, words: str = "") -> None:
    """Read and write notes, wherever you are.

    <pre>
    <command>note</>                the next unread one
    <command>note list</>           all that you may read
    <command>note read|remove N</>
    <command>note catchup</>        mark all as read
    <command>note to NAMES</>       all, staff, players or clans
    <command>note write SUBJECT</>  write one in the editor
    </pre>

    A note is for all, unless you first say whom it is to. You can also build one up with
    <command>note subject</>, <command>note + TEXT</> and <command>note -</>, and then
    <command>note show</>, <command>note post</> or <command>note clear</>.

    For another board, name it first, as in <command>note news list</>. They are ideas, news,
    changes, clan and, for staff, penalties.
    """
    word, _, rest = words.partition(" ")
    word, rest = (word.lower(), rest) if word.lower() in (*BOARDS, CLAN) else ("", words)
    what, _, more = rest.strip().partition(" ")
    match what.lower() or ("list" if word == CLAN else "read"):
        case "read" | "next" if more.lower() in ("", "next"):
            _show_next(turn, word)
        case "read":
            _show(turn, _numbered(turn, word, more))
        case "list":
            _list(turn, word, more)
        case "remove" | "delete":
            _remove(turn, word, _numbered(turn, word, more))
        case "catchup":
            _catch_up(turn, word)
        case "clear":
            drafts.discard_draft(turn.world, turn.player)
            turn.reply("Your draft is cleared.")
        case "to" | "subject" | "+" | "-" | "show" | "post" | "send" | "write" as step:
            _compose(turn, word, step, more)
        case _:
            raise Refused("Try: <command>note [list | read N | write SUBJECT]</>, or its help.")


def _waiting(world: World, player: Player) -> Spans:
    boards = boards_of(world, player).items()
    counts = {word: len(records.unread(world, player, board)) for word, board in boards}
    return listed(
        [
            tap(
                counted(count, "note") + ("" if word == NOTES else f" in {word}"),
                f"note {word} next",
            )
            for word, count in counts.items()
            if count
        ]
    )


def _tell_waiting(world: World, player: Player) -> bool:
    if waiting := _waiting(world, player):
        player.tell("<good>Unread:</> {waiting}. Type <command>note</>.", waiting=waiting)
    return bool(waiting)


@command("unread", users=Rights.PLAYER)
def unread(turn: Turn) -> None:
    """Count the notes that you have yet to read, on each board."""
    if not _tell_waiting(turn.world, turn.player):
        turn.reply("You have no unread notes.")


@reaction(Entered)
def announce_notes(world: World, entered: Entered) -> None:
    if not entered.new:
        _tell_waiting(world, entered.actor)
