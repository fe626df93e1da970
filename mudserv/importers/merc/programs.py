"""Both kinds of MOBprogram, as triggers."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final

from msgspec.structs import replace

from mudserv.engine.content.problems import Place
from mudserv.engine.content.terms import Language, Owner, TriggerType
from mudserv.engine.content.zone import Trigger
from mudserv.importers import diku
from mudserv.importers.assembly import FIRST_GENERATED_ID, Assembly, ZoneDraft
from mudserv.importers.merc.tokens import Tokens
from mudserv.importers.records import Inert, SourceRecord

_TYPES: Final[dict[str, TriggerType | Inert]] = {
    **{name: TriggerType(name) for name in ("act", "speech", "random", "greet", "entry")},
    **{name: TriggerType(name) for name in ("fight", "death", "bribe", "delay")},
    **dict.fromkeys(("all_greet", "grall"), TriggerType.GREET_ALL),
    **dict.fromkeys(("hitprcnt", "hpcnt"), TriggerType.HIT_PERCENT),
    "rand": TriggerType.RANDOM,
    "give": TriggerType.RECEIVE,
    "kill": TriggerType.ATTACKED,
    "exit": TriggerType.LEAVE,
    "exall": TriggerType.LEAVE_ALL,
    **dict.fromkeys(("surr", "surrender"), Inert("surrender")),
}


@dataclass(slots=True)
class _Use:
    mob: int
    zone: ZoneDraft
    record: SourceRecord
    when: dict[str, Any]
    program: int | str
    """ROM names a program by number; Merc's is written out."""


@dataclass(slots=True)
class Programs:
    """Gathers them as they come, since a mob may name one that a later file holds."""

    assembly: Assembly
    folder: Path
    _uses: list[_Use] = field(default_factory=list)

    def read_after_mob(self, tokens: Tokens, mob: int, zone: ZoneDraft) -> None:
        if tokens.peek() == ">":
            self._read_merc_list(tokens, mob, zone, may_include=True)
        while tokens.skip("M"):
            record = self.assembly.record(tokens.place, f"mob {mob}")
            kind, number = tokens.word("a trigger"), tokens.number("a program's number")
            when = _when(record, kind, tokens.string("a trigger's phrase"), phrase=True)
            self._uses.append(_Use(mob, zone, record, when, number))

    def read_section(self, tokens: Tokens, zone: ZoneDraft) -> None:
        if tokens.peek() != "#":
            for _ in tokens.commands("Mm", "M, * or S in #MOBPROGS"):
                mob = tokens.number("a mob's number")
                self._include(tokens, tokens.word("a program's file"), mob, zone)
            return
        for number, record in tokens.records("program"):
            trigger = Trigger(
                id=number,
                name=f"program {number}",
                owner=Owner.MOB,
                types=frozenset(),
                language=Language.ROM_MOBPROG,
                script=tokens.colors.markup(tokens.string("a program")),
            )
            self.assembly.add("trigger", trigger, zone, record.place)

    def _read_merc_list(self, tokens: Tokens, mob: int, zone: ZoneDraft, may_include: bool) -> None:
        while tokens.letter("> to start a program, or |", among=">|") == ">":
            record = self.assembly.record(tokens.place, f"mob {mob}")
            kind, argument = tokens.word("a program's type"), tokens.string("an argument").strip()
            if kind.lower() == "in_file_prog":
                if not may_include:
                    tokens.fail("a program, since one file of programs cannot name another")
                self._include(tokens, argument, mob, zone)
                continue
            phrase = argument.startswith("p ")
            when = _when(record, kind, argument.removeprefix("p "), phrase=phrase)
            script = tokens.colors.markup(tokens.string("a program"))
            self._uses.append(_Use(mob, zone, record, when, script))

    def _include(self, tokens: Tokens, name: str, mob: int, zone: ZoneDraft) -> None:
        files = self.assembly.files
        path = files.find(self.folder, f"MOBProgs/{name}") or files.find(self.folder, name)
        if path is None:
            files.report(tokens.place, f"mob {mob}: there is no file MOBProgs/{name}")
            return
        with files.one_file():
            inner = Tokens(
                files.read(path), str(path), self.assembly, tokens.dialect, tokens.colors
            )
            self._read_merc_list(inner, mob, zone, may_include=False)

    def attach(self) -> None:
        triggers, mobs = self.assembly.tables["trigger"], self.assembly.tables["mob"]
        spare = FIRST_GENERATED_ID
        for use in self._uses:
            trigger = self._trigger_for(use)
            if use.mob not in mobs:
                use.record.warn("does not exist, so its program is left out")
            elif trigger is not None:
                # A trigger has one type and argument, so a program with two uses is copied.
                if trigger.id in triggers and triggers[trigger.id] in (trigger, _bare(trigger)):
                    triggers[trigger.id] = trigger
                else:
                    while spare in triggers:
                        spare += 1
                    trigger = replace(trigger, id=spare)
                    self.assembly.add("trigger", trigger, use.zone, self._place_of(use))
                self.assembly.amend("mob", use.mob, triggers=(*mobs[use.mob].triggers, trigger.id))

    def _place_of(self, use: _Use) -> Place:
        return self.assembly.places.get(("trigger", use.program), use.record.place)

    def _trigger_for(self, use: _Use) -> Trigger | None:
        if isinstance(use.program, str):
            return Trigger(
                id=-1,
                name=f"program of mob {use.mob}",
                owner=Owner.MOB,
                language=Language.MERC_MOBPROG,
                script=use.program,
                **use.when,
            )
        program: Trigger | None = self.assembly.tables["trigger"].get(use.program)
        if program is None:
            use.record.warn(f"names program {use.program}, which does not exist")
            return None
        return replace(program, **use.when)


def _bare(trigger: Trigger) -> Trigger:
    return replace(trigger, types=frozenset(), number=100, argument="")


def _when(record: SourceRecord, word: str, argument: str, *, phrase: bool) -> dict[str, Any]:
    """A trigger's type, number and argument."""
    kind = record.pick(_TYPES, word.lower().removesuffix("_prog"), "trigger", None)
    argument = argument.strip()
    digits = re.match(r"[0-9]{1,9}", argument)
    number = int(digits[0]) if digits else 0
    if kind in (TriggerType.ACT, TriggerType.SPEECH):
        number = 0 if phrase else 1
    elif kind in (TriggerType.LEAVE, TriggerType.LEAVE_ALL):
        number, argument = 100, str(diku.DIRECTIONS.get(number, argument)) if digits else argument
    elif kind == TriggerType.RECEIVE:
        number = 100
    else:
        argument = ""
    return {"types": frozenset([kind] if kind else []), "number": number, "argument": argument}
