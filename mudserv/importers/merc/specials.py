"""Special procedures, as behaviours."""

import re
from dataclasses import dataclass, field
from typing import Final

from mudserv.engine.content.problems import Place
from mudserv.importers.assembly import Assembly
from mudserv.importers.merc.fields import completed
from mudserv.importers.merc.sections import Passage
from mudserv.importers.records import Inert

_LINE = re.compile(r"[Mm]\s*([0-9]{1,9})\s+(\S+)")
_BREATHS: Final = ("fire", "gas", "acid", "frost", "lightning")
_BEHAVIORS: Final[dict[str, str | Inert]] = {
    f"spec_{name}": behavior
    for name, behavior in {
        "cast_mage": "caster",
        "cast_cleric": "cleric",
        "cast_undead": "undead",
        "cast_adept": "healer",
        "cast_judge": "caster",
        "cast_psionicist": "psionicist",
        "cast_ghost": "nocturnal",
        "thief": "thief",
        "poison": "poisoner",
        "guard": "guard",
        "breath_any": "breath",
        **{f"breath_{kind}": f"breath_{kind}" for kind in _BREATHS},
        "fido": "corpse_eater",
        "janitor": "janitor",
        "executioner": "executioner",
        "mayor": "mayor",
        "troll_member": "gang",
        "ogre_member": "gang",
        "patrolman": "peacekeeper",
        "nasty": "mugger",
    }.items()
} | {"spec_repairman": Inert("spec_repairman")}


@dataclass(slots=True)
class Specials:
    """Gathers them as they come, since a line may name a mob that a later file holds."""

    assembly: Assembly
    _wanted: list[tuple[int, str, Place]] = field(default_factory=list)

    def read(self, line: Passage) -> None:
        if found := _LINE.match(line.text):
            self.add(int(found[1]), found[2], line.place)
        else:
            failure = line.failure("M, a mob's number and a special's name")
            self.assembly.log.leave_out("special", None, failure, line.text)

    def add(self, mob: int, name: str, place: Place) -> None:
        self._wanted.append((mob, completed(name, _BEHAVIORS), place))

    def apply(self) -> None:
        for number, name, place in self._wanted:
            record = self.assembly.record(place, f"mob {number}")
            mob = self.assembly.tables["mob"].get(number)
            if mob is None:
                record.warn(f"does not exist, so {name} is left out")
                continue
            behavior = record.pick(_BEHAVIORS, name, "special", "")
            if name == "spec_cast_judge":
                self.assembly.amend("mob", number, skills=(*mob.skills, "high explosive"))
            elif behavior:
                self.assembly.add_behavior("mob", number, behavior)
            if behavior == "gang":
                self.assembly.amend("mob", number, faction=name.split("_")[1])
            mob.foreign.update(record.foreign)
