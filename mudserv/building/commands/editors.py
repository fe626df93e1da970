"""One editor for each kind of entry. All that they know of its fields comes from the schema."""

import json
from collections.abc import Callable
from functools import partial
from typing import ClassVar, Final

from mudserv.building.commands.placing import PLANNERS
from mudserv.building.edits import making
from mudserv.building.edits.completing import completed
from mudserv.building.edits.deleting import delete_entry
from mudserv.building.edits.exits import put_room
from mudserv.building.edits.plans import Plan, apply_plan
from mudserv.building.edits.validation import validated
from mudserv.building.files.sync import ZoneFileSync
from mudserv.building.model import paths
from mudserv.building.model.describing import EDITORS, editing, explanation, root_of, sheet
from mudserv.building.model.entries import Address, Data, current, locate
from mudserv.building.model.entry_lookup import is_number, remember, subject, zone_named
from mudserv.building.model.numbering import free_address
from mudserv.building.model.paths import Node
from mudserv.building.model.values import (
    MAX_CHARACTERS,
    SETTING,
    ValueReader,
    split_word,
    unquoted,
    words_in,
)
from mudserv.engine.content.references import TABLES
from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.content.zone import Zone
from mudserv.engine.dispatch import REST, Command, Dispatcher, Turn
from mudserv.engine.dispatch.grammar import Resolver
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import printable, sentence
from mudserv.engine.world import Refused, Rights
from mudserv.game.clients.listing import tap
from mudserv.game.communication.editor import TextEditor
from mudserv.game.staff.grants import check_may_build

Action = Callable[[], object]
"""What an editor's line does, once it has been parsed and allowed."""

_AMENDMENTS: Final = {"add": paths.adding, "remove": paths.removing, "unset": paths.removing}
_EXAMPLES: Final = {
    "room": ("name A Quiet Lane", "flags +dark -lit", 'add details "sign post" It says STOP.'),
    "mob": (
        "level 12",
        "flags +sentinel",
        "add triggers 901",
        "place here",
        "equip 901",
        "give 902",
    ),
    "item": ("kind weapon", "weapon 2d6 attack=slash", "modifiers.hitroll 2", "place here"),
    "shop": ("keeper 900", "products 901 902", "add buys food"),
    "quest": ("goal=kill_mob target=901", "giver 900", "briefing", "draft no"),
    "recipe": ("makes 903", "ingredients 901 901 902", "tools 904", "seconds 10", "draft no"),
    "trigger": ("owner=room types=enter", "number 50", "script"),
    "help": ("KEYWORD text", "KEYWORD keywords +ferry", "KEYWORD staff_only yes"),
    "zone": ("add resets mob 900 here", "add resets.2 give 901 wield", "remove resets 3", "up 2"),
    "world": ("name Seaside", "start_room here", "greeting"),
}
_DRAFT: Final = "It is a draft. Players can get it after <command>{line} draft no</>."
_HELP: Final = """Show or change {what}. Each change is live at once, saved, and can be undone.

<pre>
<command>{verb} [ID]</>                 show it; without an ID, {usual}
<command>{verb} [ID] fields</>          explain every field
<command>{verb} [ID] FIELD VALUE</>     set a field, or several as FIELD=VALUE
<command>{verb} [ID] FIELD</>           explain one; for long text, open the editor
<command>{verb} [ID] add FIELD VALUE</> add to a list
<command>{verb} [ID] remove FIELD</>    clear a field, or take one from a list
<command>{verb} new [ID] NAME</>        make one
<command>{verb} [ID] copy [ID]</>       copy it
<command>{verb} ID delete</>            delete it
</pre>

Dots reach inside a field, as in <command>exits.north.door.key</> or <command>details.2.text</>.
For example:

<pre>
{examples}
</pre>"""


@dataclass()
class FieldEditor(TextEditor):
    max_characters: ClassVar[int] = MAX_CHARACTERS
    max_lines: ClassVar[int] = 1000

    address: Address
    path: str
    original: str

    def save(self, text: str) -> None:
        data = current(self.world.catalog, self.address)
        latest = (
            paths.find(root_of(self.address.kind, data, self.world.terms), self.path).value or ""
        )
        if data is not None and latest != self.original:
            self.original = latest
            raise Refused("Someone has changed it meanwhile. <command>/s</> again replaces theirs.")
        # As a command, so that rights are checked now and not only when the editor opened.
        line = f"{editing(self.address)} {self.path} {json.dumps(text, ensure_ascii=False)}"
        if not self.world.part(Dispatcher).perform(self.player, line):
            raise Refused


def _parse(turn: Turn, kind: str, typed: str) -> Action:
    word, rest = split_word(typed)
    if word.lower() == "new" and kind != "world":
        return _validated_action(turn, _new(turn, kind, rest))
    if word.lower() == "fields":
        return lambda: turn.page(explanation(root_of(kind, None, turn.world.terms)))
    if typed.lower() == "save" and kind != "help":
        raise Refused("There is no need: each edit is saved as you make it.")
    _check_made(turn, kind, word)
    address, typed_after = subject(turn, kind, typed)
    word, rest = split_word(typed_after)
    match word.lower():
        case "":
            return lambda: show(turn, address)
        case "copy" if kind != "world":
            return _validated_action(turn, _copy(turn, address, rest))
        case "delete" if kind != "world":
            if typed == typed_after or rest:
                raise Refused("To delete it: <command>{line} delete</>", line=editing(address))
            plan = Plan(turn.world, f"deleted {address}")
            delete_entry(plan, address)
            return _validated_action(turn, plan)
    if planner := PLANNERS.get(kind, {}).get(word.lower()):
        return _validated_action(turn, planner(turn, address, rest))
    root = root_of(kind, current(turn.world.catalog, address), turn.world.terms)
    if word.lower() == "fields":
        return lambda: turn.page(explanation(root))
    if rest or SETTING.fullmatch(word) or word.lower() in _AMENDMENTS:
        return _validated_action(turn, _amendment(turn, address, root, typed_after))
    return _opening(turn, address, paths.find(root, word))


def _check_made(turn: Turn, kind: str, word: str) -> None:
    """Other servers' editors make an entry when they are given a free number."""
    if kind in TABLES and is_number(word) and not locate(turn.world.catalog, kind, int(word)):
        line = f"{EDITORS[kind]} new {word} {'keeper=MOB' if kind == 'shop' else 'NAME'}"
        missing = "There is no {kind} {number}. To make it: <command>{line}</>"
        raise Refused(missing, kind=kind, number=word, line=line)


def _validated_action(turn: Turn, plan: Plan) -> Action:
    validated(turn, plan)

    def make() -> None:
        apply_plan(turn, plan)
        if plan.subject is not None:
            remember(turn, plan.subject)
        for change in plan.changes:
            if change.before is None and (change.after or {}).get("draft"):
                turn.reply(_DRAFT, line=editing(change.address))

    return make


def _opening(turn: Turn, address: Address, node: Node) -> Action:
    if node.shape.form != "prose":
        return lambda: turn.page([*sheet(turn.world.catalog, address, node), *explanation(node)])
    turn.world.port(ZoneFileSync).editable()
    check_may_build(turn, address.part)
    editor = FieldEditor(turn.world, turn.player, address, str(node), node.value or "")

    return partial(editor.open, editor.original)


def _amendment(turn: Turn, address: Address, root: Node, typed: str) -> Plan:
    reader = ValueReader(turn.actor.room.id)
    word, rest = split_word(typed)
    if amend := _AMENDMENTS.get(word.lower()):
        path, rest = split_word(rest)
        if not path:
            raise Refused("Which field? See <command>{line} fields</>.", line=editing(address))
        data = amend(root, reader, path, rest)
    elif SETTING.fullmatch(word):
        data = _with_settings(turn.world.terms, address.kind, root.value, reader, words_in(typed))
    else:
        data = paths.setting(root, reader, word, rest)
    data = completed(turn.world.catalog, address.kind, root.value, data)
    changed = [name for name in root.fields if root.value.get(name) != data.get(name)]
    plan = Plan(turn.world, f"changed {', '.join(changed)} of {address}")
    if address.kind == "room":
        put_room(plan, address, data)
    plan.subject = plan.put(address, data)
    return plan


def _with_settings(
    terms: Terms, kind: str, data: Data, reader: ValueReader, words: list[str]
) -> Data:
    for word in words:
        if not (setting := SETTING.fullmatch(word)):
            raise Refused('Expected FIELD=VALUE or FIELD="two words", not {word}.', word=word[:40])
        data = paths.setting(root_of(kind, data, terms), reader, setting[1], setting[2])
    return data


def _zone_meant(turn: Turn, words: list[str]) -> tuple[Zone, list[str]]:
    """The zone that `zone=NUMBER` names, or else the builder's; and the other words."""
    given = [word for word in words if word.lower().startswith("zone=")]
    zone = zone_named(turn, given[-1].partition("=")[2] if given else "")
    return zone, [word for word in words if word not in given]


def _new(turn: Turn, kind: str, typed: str) -> Plan:
    world, here = turn.world, turn.actor.room
    plan = Plan(world, "")
    zone, words = _zone_meant(turn, words_in(typed))
    if kind == "help":
        address = Address(zone.id, kind, "")
    else:
        number = int(words.pop(0)) if words and is_number(words[0]) else None
        address = free_address(world, kind, number, zone)
    if kind == "zone" and len(words) > 1 and all(map(is_number, words[:2])):  # As in tbaMUD.
        words = [*(words[2:] or ["New Zone"]), f"numbers={words[0]}-{words[1]}"]
    name = " ".join(word for word in words if not SETTING.fullmatch(word))
    name = printable(name if kind == "help" else unquoted(name)).strip()
    draft = making.blank_entry(world, address, name, here)
    settings = [word for word in words if kind == "shop" or SETTING.fullmatch(word)]
    data = _with_settings(turn.world.terms, kind, draft, ValueReader(here.id), settings)
    plan.subject = plan.put(address, completed(world.catalog, kind, draft, data))
    plan.summary = f"made {plan.subject}"
    if kind == "zone":
        making.add_first_room(plan, address)
    return plan


def _copy(turn: Turn, source: Address, typed: str) -> Plan:
    plan = Plan(turn.world, "")
    zone, words = _zone_meant(turn, words_in(typed))
    typed = " ".join(words)
    if source.kind == "help":
        draft = making.blank_entry(turn.world, source, printable(typed), turn.actor.room)
        data = {**plan.need(source), "keywords": draft["keywords"]}
        plan.subject = plan.put(Address(zone.id, "help", ""), data)
    elif typed and not is_number(typed):
        raise Refused("'{typed}' is not a number.", typed=typed[:40])
    else:
        number = int(typed) if typed else None
        plan.subject = free_address(turn.world, source.kind, number, zone)
        making.copy_entry(plan, source, plan.subject)
    plan.summary = f"copied {source} to {plan.subject}"
    return plan


def show(turn: Turn, address: Address) -> None:
    catalog = turn.world.catalog
    root = root_of(address.kind, current(catalog, address), turn.world.terms)
    title = str(address)
    if address.part in catalog.zones and address.kind != "zone":
        title += f", in zone {address.part}"
    unset = ", ".join(name for name in root.fields if name not in root.value)
    more = tap(f"{editing(address)} fields")
    remember(turn, address)
    turn.page(
        [
            sentence("<title>{title}</>", title=title[0].upper() + title[1:]),
            *sheet(catalog, address, root),
            sentence("<dim>Not set: {unset}. See</> {more}", unset=unset or "nothing", more=more),
        ]
    )


def _editor(kind: str, verb: str) -> tuple[Resolver, Command]:
    def edit(turn: Turn, action: Action | None = None) -> None:
        (action or _parse(turn, kind, ""))()

    text = _HELP.format(
        verb=verb,
        what={"world": "the world's own settings", "help": "help entries"}.get(kind, f"{kind}s"),
        usual="this one" if kind in ("room", "zone", "world") else "your latest",
        examples="\n".join(f"<command>{verb} {example}</>" for example in _EXAMPLES[kind]),
    )
    return (
        Resolver(f"{kind}_action", lambda turn, typed: _parse(turn, kind, typed), REST),
        Command(
            verb=verb,
            pattern=f"[<action:{kind}_action>]",
            handler=edit,
            help=text,
            topic="editors",
            users=Rights.BUILDER,
        ),
    )


DECLARED: Final = tuple(each for kind, verb in EDITORS.items() for each in _editor(kind, verb))
