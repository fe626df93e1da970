"""The names of the members and macros in which forks keep each of our fields."""

import re
from typing import Final

MEMBERS: Final = {
    "zone": {
        "bottom": "bot|bottom",
        "top": "top",
        "minutes": "lifespan",
        "mode": "reset_mode",
        "flags": "zone_flags",
        "min_level": "min_level",
        "max_level": "max_level",
    },
    "room": {"flags": "room_flags|flags", "sector": "sector_type|sector|sect"},
    "mob": {
        "flags": "flags|act",
        "affects": "aff_flags|eff_flags|affected_by",
        "alignment": "alignment",
        "level": "level|hitdice",
        "thac0": "hitroll|accuracy_mod",
        "armor": "armor|ac",
        "health": "max_hit",
        "damage": "damroll|damnodice|damsizedice|ndd|sdd",
        "gold": "gold",
        "experience": "exp",
        "position": "position|pos",
        "default_position": "default_pos",
        "sex": "sex|gender",
        "attack": "attack_type|attack",
    },
    "item": {
        "type": "type_flag|type",
        "flags": "extra_flags|extra",
        "wear": "wear_flags|wear",
        "affects": "bitvector|perm|affect|effect_flags",
        "values": "value|val",
        "weight": "weight",
        "cost": "cost",
        "rent": "cost_per_day|rent",
        "level": "level|min_level|minlevel",
        "timer": "timer",
        "chance": "load|load_chance|percent_load|repop",
        "applies": "modifier",
    },
    "shop": {
        "markup": "profit_buy|buyprofit",
        "offer": "profit_sell|sellprofit",
        "hours": "open1|close1|open2|close2",
    },
}

_FIELDS: Final = {
    kind: {member: field for field, members in fields.items() for member in members.split("|")}
    for kind, fields in MEMBERS.items()
}
_NAME = re.compile(r"(?:^|\.|->)(\w++)(?:\[\w*+\])?$|^(?:.*(?:\.|->))?(\w++)\(")
_PREFIX = re.compile("^(?:[gs]et_)?(?:obj_|mob_|shop_|real_)?")


def member_in(target: str) -> str:
    """`cost` for each of `GET_OBJ_COST(obj)`, `obj->set_cost(` and `obj->obj_flags.cost`."""
    found = _NAME.search(target)
    return _PREFIX.sub("", (found[1] or found[2]).lower()) if found else ""


def field_in(kind: str, target: str) -> str | None:
    return _FIELDS[kind].get(member_in(target))
