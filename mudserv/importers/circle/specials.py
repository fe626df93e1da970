"""Special procedures, which a game of this family ties to vnums in its source.

Without the source, the stock game's are assumed. Another world may use those vnums for anything,
so each is given only to a likely owner: one whose keywords or name fit the part, or a mob that is
flagged as having a procedure.
"""

import re
from typing import Final, NamedTuple

from mudserv.importers.assembly import Assembly
from mudserv.importers.circle.lines import Context
from mudserv.importers.circle.mobs import SPECIAL, UNNAMED


class _Part(NamedTuple):
    behavior: str
    kind: str
    words: str
    """A pattern that the owner's keywords or name should hold."""
    vnums: str
    tbamud_vnums: str = ""


_INNKEEPERS: Final = "1200 3005 5404 3095"
_NEVER: Final = "(?!)"
_PARTS: Final = (
    _Part(
        "trainer",
        "mob",
        "guild|master|teacher|trainer",
        "3020-3023",
        "120-123 2556 2559 2562 2564 2800 3020-3023 5400-5403 11518 25720-25723 25726 25732"
        " 27572-27575 27721 29204 29227 31601 31603 31605 31607 31609 31611 31639 31641",
    ),
    _Part("guild_guard:mage:south", "mob", _NEVER, "3024"),
    _Part("guild_guard:cleric:north", "mob", _NEVER, "3025"),
    _Part("guild_guard:thief:east", "mob", _NEVER, "3026"),
    _Part("guild_guard:warrior:east", "mob", _NEVER, "3027"),
    _Part("guild_guard:none:west", "mob", _NEVER, "5005"),
    _Part(
        "innkeeper", "mob", "reception|cryo|inn|clerk", _INNKEEPERS, f"{_INNKEEPERS} 27713 27730"
    ),
    _Part(
        "postmaster",
        "mob",
        "post|mail",
        "1201 3010",
        "1201 3010 110 10412 10719 25710 27164 30128 31510",
    ),
    _Part("mayor", "mob", "mayor", "3105", "3105"),
    _Part("guard", "mob", "guard", "3059 3060 3067 5434 5461-5463 5482 6500 7900 12018 12021"),
    _Part("janitor", "mob", "janitor", "1202 3061 3068"),
    _Part("corpse_eater", "mob", "fido", "3062 3066"),
    _Part("poisoner", "mob", "snake", "4000 4001 4053 4102 5300 5301 6113 7006"),
    _Part("thief", "mob", "thief", "2511 4103 5304 5305 15015"),
    _Part(
        "caster",
        "mob",
        "mage|wizard",
        "2501 2504 2507 2508 2510 2514-2518 2520-2534 2536-2538 2540 2541 2548 2549 2552-2554"
        " 2556 2557 2559 2560 2562 2564 4100 5004 5010 5014 5103 5104 5107 5108 5200 5201 5209"
        " 5309 5311 5313-5317 5421-5428 5440 5455 6112 6114-6117 6302 6309 6312 6314 6315 6502"
        " 6509 6516 7009 7200-7202 12009 12020 12025 12030-12032 15032",
    ),
    _Part("board", "item", "board", "3096-3099", "3096-3099 1226-1228"),
    _Part(
        "bank",
        "item",
        "atm|bank|teller|card",
        "3034 3036",
        "3034 3036 115 334 336 3907 10640 10751 25758",
    ),
    _Part("dump", "room", "dump", "3030"),
)
_PET_SHOPS: Final = _Part(
    "", "room", r"\bpet|stable|kennel|aviary", "3031", "3031 10738 23281 25722 27155 27616 31523"
)
_CASTLE: Final = _Part("guard", "mob", "guard", "15000-15029", "15000-15029")
_NAMED: Final = {
    "mob": {
        **dict.fromkeys(("receptionist", "cryogenicist"), "innkeeper"),
        **{name: name for name in ("postmaster", "janitor", "thief", "mayor")},
        "guild": "trainer",
        "cityguard": "guard",
        "fido": "corpse_eater",
        "snake": "poisoner",
        "magic_user": "caster",
    },
    "item": {"gen_board": "board", "board": "board", "bank": "bank"},
    "room": {"dump": "dump"},
}
"""Our behaviour for each procedure, as the stock source spells it."""
_PET_SHOP: Final = "pet_shops"


def assign_specials(context: Context) -> None:
    assembly, dialect = context.assembly, context.dialect
    animated = {shop.keeper for shop in assembly.tables["shop"].values()}
    animated |= {quest.giver for quest in assembly.tables["quest"].values()}
    named = {kind: dialect.table(f"{kind}_specials") for kind in _NAMED}
    tbamud, known = dialect.base == "tbamud", any(named.values())
    for part in (*_PARTS, _CASTLE):
        for number in _likely_owners(assembly, part, tbamud):
            # Which door a guard keeps is not among the things that the source is read for.
            confirmed = part.behavior.startswith(f"{named[part.kind].get(number)}:")
            if confirmed or not known:
                assembly.add_behavior(part.kind, number, part.behavior)
                named[part.kind].pop(number, None)
                animated |= {number} if part.kind == "mob" else set()
    if not known:
        named["room"] = dict.fromkeys(_likely_owners(assembly, _PET_SHOPS, tbamud), _PET_SHOP)
    for mob in assembly.tables["mob"].values():
        if (name := mob.foreign.get(SPECIAL, UNNAMED)) != UNNAMED:
            named["mob"][mob.id] = name
    for kind, names in named.items():
        for number in sorted(names.keys() & assembly.tables[kind].keys()):
            _assign(assembly, kind, number, names[number])
    for mob in assembly.tables["mob"].values():
        if mob.foreign.get(SPECIAL) == UNNAMED and mob.id in animated:
            del mob.foreign[SPECIAL]
        elif mob.foreign.get(SPECIAL) == UNNAMED and not mob.triggers:
            message = "a mob is flagged for a special procedure that the files do not name"
            assembly.log.note(assembly.places["mob", mob.id], message)


def _assign(assembly: Assembly, kind: str, number: int, name: str) -> None:
    foreign = assembly.tables[kind][number].foreign
    foreign.pop(SPECIAL, None)
    if name in _NAMED[kind]:
        assembly.add_behavior(kind, number, _NAMED[kind][name])
    elif kind == "room" and name == _PET_SHOP and number + 1 in assembly.tables["room"]:
        assembly.amend("room", number, pet_room=number + 1)
    elif kind == "mob" and name.endswith("guildmaster"):
        assembly.add_behavior(kind, number, "trainer")
    elif name not in ("shop_keeper", "null"):
        record = assembly.record(assembly.places[kind, number], f"{kind} {number}")
        record.doubt(f"unknown special {name!r}")
        foreign[SPECIAL] = name


def _likely_owners(assembly: Assembly, part: _Part, tbamud: bool) -> list[int]:
    owners = []
    for stretch in (part.tbamud_vnums if tbamud else part.vnums).split():
        first, _, last = stretch.partition("-")
        for number in range(int(first), int(last or first) + 1):
            if proto := assembly.tables[part.kind].get(number):
                words = f"{proto.name} {getattr(proto, 'keywords', '')}"
                flagged = proto.foreign.get(SPECIAL) == UNNAMED and part is not _CASTLE
                if flagged or re.search(part.words, words, re.IGNORECASE):
                    owners.append(number)
    return owners
