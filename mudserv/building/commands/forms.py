"""The editors as a browser's forms, which are made from the schema and send the same commands."""

import operator
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Struct

from mudserv.building.edits import history
from mudserv.building.files.sync import ZoneFileSync
from mudserv.building.forms.conflicts import conflict
from mudserv.building.forms.contents import Form, form_of
from mudserv.building.model.describing import MAX_ROWS, name_in
from mudserv.building.model.entries import Address, current
from mudserv.building.model.entry_lookup import kind_named, latest, subject
from mudserv.building.model.values import MAX_CHARACTERS, split_word
from mudserv.building.model.zone_lint import lint_zone
from mudserv.comm import In, Out
from mudserv.engine.content.references import TABLES
from mudserv.engine.content.searching import named, word_index
from mudserv.engine.dispatch import Dispatcher, Turn, commands_under
from mudserv.engine.text import Data as Sent
from mudserv.engine.text import printable
from mudserv.engine.world import Facet, Refused, Rights, World, reaction
from mudserv.game.characters.presence import Entered
from mudserv.game.display.browser import BrowserModule, Request, client_opcode, server_opcode
from mudserv.game.staff.on_duty import staff_present

command = commands_under("forms")

MODULE: Final = BrowserModule("building", Path(__file__).parent.parent / "static" / "building.js")

_MAX_SUGGESTIONS: Final = 30
_MAX_WORDS: Final = 8


class EditRequest(Struct, tag="edit"):
    """Runs `line`, if there is one, and asks for a form."""

    id: str
    """An edit that comes again with the same id, as after a dropped link, is not made twice."""
    show: Address | str
    """An entry, which may have been deleted; or such words as `mob 301` or `latest mob`."""
    line: str = ""
    next: str = ""
    """What to show in place of `show` if the line is carried out."""
    basis: tuple[Address, str, int] | None = None
    """The entry and path that the line changes, and the revision at which the builder saw them."""


class Search(Struct, tag="search"):
    """Asks for the entries of any zone whose names hold these words."""

    kind: str
    words: str


class Check(Struct, tag="check"):
    zone: int


class EditAnswer(Struct, tag="answer"):
    id: str
    accepted: bool
    changed_by: str
    """Who has changed the basis of the edit, if that is why it was refused."""
    form: Form


class Found(Struct, tag="found"):
    kind: str
    names: dict[int, str]


class Checked(Struct, tag="checked"):
    zone: int
    findings: list[str]


class Outdated(Struct, tag="outdated"):
    revision: int


class FormNews(Struct, frozen=True):
    body: EditAnswer | Found | Checked | Outdated


class OpenForm(Facet):
    key = "open_form"

    part: int | None = None
    """The zone of the entry on show."""
    last_edit: str = ""
    """The id of the latest edit that was carried out."""


@server_opcode("form", FormNews)
def write_form(out: Out, news: FormNews) -> None:
    """For builders' forms: an entry with its schema, search results, or word of a newer edit.

    VeryLongString JSON
    """
    out.pack_very_long_string(msgspec.json.encode(news.body).decode())


@client_opcode("edit")
def read_edit(fields: In) -> Request:
    """From builders' forms: a command, which may be longer than a typed line, or a search.

    VeryLongString JSON
    """
    text = fields.unpack_very_long_string().encode(errors="replace")
    try:
        return Request(
            "form", {"request": msgspec.json.decode(text, type=EditRequest | Search | Check)}
        )
    except msgspec.DecodeError as error:
        raise ValueError(str(error)) from None


@command("form [<entry:text>]", users=Rights.BUILDER)
def form(
    turn: Turn, entry: str = "room", request: EditRequest | Search | Check | None = None
) -> None:
    """In a browser, edit this room in a form; or <command>form mob 301</>, and so on."""
    scheduler = turn.world.port(ZoneFileSync).scheduler
    match request:
        case None:
            _answer(turn, "", _address(turn, entry))
        case EditRequest():
            _edit(turn, request)
        case Search(kind, words) if kind in TABLES:
            scheduler.run_in_slices(_search(turn, kind, words.lower().split()[:_MAX_WORDS]))
        case Check(zone) if zone in turn.world.zones:
            scheduler.run_in_slices(_check(turn, zone))


def _edit(turn: Turn, edit: EditRequest) -> None:
    state = turn.actor.facet(OpenForm)
    accepted, changed_by = True, ""
    if edit.line and edit.id != state.last_edit:
        changed_by = conflict(turn, *edit.basis) if edit.basis else ""
        accepted = not changed_by and _perform(turn, edit.line)
        if accepted:
            state.last_edit = edit.id[:64]
            turn.world.save(turn.actor)
    try:
        address = _address(turn, edit.next if accepted and edit.next else edit.show)
    except Refused:
        address = _address(turn, "room")
    _answer(turn, edit.id, address, accepted=accepted, changed_by=changed_by)


def _perform(turn: Turn, line: str) -> bool:
    if len(line) > 3 * MAX_CHARACTERS:
        turn.reply("A text may have {most:,} characters.", most=MAX_CHARACTERS)
        return False
    return turn.world.part(Dispatcher).perform(turn.actor, printable(line), turn.rights)


def _answer(
    turn: Turn, id: str, address: Address, *, accepted: bool = True, changed_by: str = ""
) -> None:
    turn.actor.facet(OpenForm).part = address.part
    turn.actor.send(Sent(FormNews(EditAnswer(id, accepted, changed_by, form_of(turn, address)))))


def _address(turn: Turn, entry: Address | str) -> Address:
    if isinstance(entry, Address):
        world = turn.world
        entry = Address(entry.part, kind_named(entry.kind), entry.id)
        if not (current(world.catalog, entry) or any(history.edits_to(world, entry))):
            raise Refused("There is no {entry}.", entry=str(entry))
        return entry
    word, rest = split_word(printable(entry))
    if word == "latest":
        return latest(turn, kind_named(rest))
    return subject(turn, kind_named(word), rest)[0]


def _search(turn: Turn, kind: str, words: list[str]) -> Iterator[None]:
    catalog = turn.world.catalog
    yield from word_index(catalog, kind).catch_up()
    found = islice(named(catalog, kind, words, operator.contains), _MAX_SUGGESTIONS)
    names = {each.id: name_in(catalog, kind, each.id) for each in found}
    turn.actor.send(Sent(FormNews(Found(kind, names))))


def _check(turn: Turn, zone_id: int) -> Iterator[None]:
    findings = []
    for found in lint_zone(turn.world, turn.world.catalog.zones[zone_id]):
        findings += found
        yield
    turn.actor.send(Sent(FormNews(Checked(zone_id, findings[:MAX_ROWS]))))


@reaction(history.EditRecorded)
def refresh_forms(world: World, event: history.EditRecorded) -> None:
    for player in staff_present(world):
        if player.has(OpenForm) and player.facet(OpenForm).part in event.parts:
            player.send(Sent(FormNews(Outdated(event.number))))


@reaction(Entered)
def forget_form(world: World, entered: Entered) -> None:
    if entered.actor.has(OpenForm):
        entered.actor.facet(OpenForm).part = None
