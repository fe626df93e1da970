"""Our name for a field, from a member of a fork's struct or a key in its files."""

import re
from typing import Final

_VALUES: Final = " ".join(f"value{index}" for index in range(10))
_RESISTANCES: Final = {
    "immune": "imm_flags imm immune",
    "resist": "res_flags res resist resistant",
    "vulnerable": "vuln_flags vul_flags vuln suscept susceptible",
}
_SYNONYMS: Final = {
    "mob": {
        "keywords": "player_name plr_name name keywords",
        "short": "short_descr short short_desc sdesc shortd",
        "long": "long_descr long longd long_desc ldesc",
        "description": "description desc descr chardesc",
        "race": "race",
        "act": "act act_flags act_bits flags",
        "affects": "affected_by affected aff aff_flags affect_by affect_flags aff_by",
        "shields": "shielded_by shield shd",
        "alignment": "alignment align",
        "group": "group",
        "letter": "letter",
        "level": "level",
        "hitroll": "hitroll hroll",
        "health": "hit_dice_number hitnodice hit_dice hit hp hit0 hdice",
        "mana": "mana_dice_number mana_dice mana mana0 mdice",
        "damage": "damage_dice_number damnodice dam_dice damage damage0 damage_dice ddice",
        "attack": "dam_type dtype attack attack_type",
        "armor": "ac",
        "armor1": "ac_ac_pierce ac0",
        "armor2": "ac_ac_bash ac1",
        "armor3": "ac_ac_slash ac2",
        "armor4": "ac_ac_exotic ac3",
        "armor1 armor2 armor3 armor4": "armor xac",
        "offences": "off_flags off attacks",
        "defences": "defenses",
        **_RESISTANCES,
        "position": "start_pos startp pos position pos_start",
        "sex": "sex gender",
        "gold": "wealth gold",
        "size": "size",
        "material": "material",
        "special": "specfun spec_fun special spec",
        "thac0": "mobthac0",
        "experience": "exp",
        "attacks": "numattacks",
        "_": "default_pos def_pos defposition form part parts bodyparts xflags speaks speaking",
        # SmaugFUSS's lines.
        "alignment level thac0 armor gold experience": "stats1",
        "health_count health_sides health_bonus": "stats2",
        "damage_count damage_sides damage_bonus": "stats3",
        "height weight attacks hitroll damroll": "stats4",
        "shop": "shop_data",
    },
    "item": {
        "keywords": "name keywords",
        "short": "short_descr short short_desc sdesc",
        "long": "description long desc descr long_descr ldesc objdesc",
        "material": "material mat",
        "type": "item_type type",
        "extra": "extra_flags extra flags eflags",
        "wear": "wear_flags wear wflags",
        "level": "level",
        "weight": "weight",
        "cost": "cost gold",
        "condition": "condition cond",
        "_": "rent",
        **{name: name for name in _VALUES.split()},
        _VALUES: "values value",
        "spell1 spell2 spell3 spell4": "spells",
        "weight cost _ level layers": "stats",
    },
    "room": {
        "name": "name",
        "description": "description description1 desc descr roomdesc",
        "flags": "room_flags flags",
        "sector": "sector_type sector sect",
        "healing": "heal_rate",
    },
}
_NOT_LETTERS = re.compile(r"[\W_]+")


def _key(name: str) -> str:
    return _NOT_LETTERS.sub("", name.lower())


_FIELDS: Final = {
    kind: {_key(name): ours.split() for ours, names in synonyms.items() for name in names.split()}
    for kind, synonyms in _SYNONYMS.items()
}


def fields_called(kind: str, name: str) -> list[str]:
    """Several for a key that has a line of values, and none for a name that is not known."""
    return _FIELDS[kind].get(_key(name), [])
