"""What a fork's loaders make of the numbers in its exits and resets."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Final

from mudserv.importers.circle.loaders import Functions, bare, code, nodes, part
from mudserv.importers.source_tables import GameSource

if TYPE_CHECKING:
    from tree_sitter import Node

_LOADING: Final = "MOGEP"
_KIND = r"(?:t\[0\]|tmp|flag)"
_DRAW = re.compile(r"\b\w{0,40}(?:number|rand\w{0,40}|percent|dice)\([^()]*+\)")
_VARIABLE = re.compile(r"(?<![\w.])\w+")
_ARGUMENT = r"[\w.>\[\]-]{0,80}?arg([2-4])"
_COMPARISON = re.compile(rf"@([<>])=?{_ARGUMENT}\b|(?<![\w.]){_ARGUMENT}([<>])=?@")
_USUAL_LIMIT = re.compile(r"_index\[[\w.]*arg1\]\.number\)?<\(?[\w.]*arg2\)?(?:\)|&&|\|\|)")
_ZERO_LIMIT = re.compile(r"arg2(?:==0|<=0|>0\?|<1\b)|![\w.]*arg2")
_WEAPON_DICE = re.compile(r"\bdice\(([^;]{1,200})")
_VALUE = re.compile(r"VAL\([^(),]*(?:\([^()]*\))?,(\w+)\)|\bvalue\[(\w+)\]|get_val\((\w+)\)")


class ExitRules:
    """Read from `setup_dir`."""

    def __init__(self, source: GameSource, functions: Functions) -> None:
        loader = functions.parsed("setup_dir")
        text, doors = code(loader) or _world_loaders(source), dict(_doors(loader))
        self.layer: dict[str, bool] = {}
        self.doors = doors and {0: "none", **doors}
        self.remarks: list[str] = []
        if target := re.search(r"to_room=([^;]*)", text):
            self.layer["room_0_is_nowhere"] = bool(re.search(r"[<=]=0\b", target[1]))
        if (
            not doors
            and re.search(rf"exit_info=(?:{_KIND}|fread_\w+\(\w+\));", text)
            and "exit_flags" in source.tables
        ):
            self.layer["door_bits"] = True
        elif re.search(rf"exit_info\|?=\W?{_KIND}(?!\w)" if doors else "exit_info", text):
            self.remarks.append("numbers its doors in its own way")


def _doors(loader: "Node | None") -> Iterator[tuple[int, str]]:
    for node in nodes(loader, "if_statement", "case_statement"):
        if node.type == "if_statement":
            found = re.fullmatch(rf"\({_KIND}==([0-9]{{1,3}})\)", part(node, "condition"))
            body = part(node, "consequence")
        else:
            found, body = re.fullmatch("([0-9]{1,3})", part(node, "value")), code(node)
        if found and (flags := re.findall(r"\bEX_(\w+)", body)):
            yield int(found[1]), " ".join(flags).lower().replace("isdoor", "door")


class ResetRules:
    """Read from the cases of `reset_zone`. What it does that is not followed is in `remarks`."""

    def __init__(self, source: GameSource, functions: Functions) -> None:
        self.layer: dict[str, Any] = {}
        self.remarks: list[str] = []
        self._cases: dict[str, Node] = {}
        for case in nodes(functions.parsed("reset_zone"), "case_statement"):
            if found := re.fullmatch("'([A-Z])'", part(case, "value")):
                self._cases.setdefault(found[1], case)
        self._code = {key: code(case) for key, case in self._cases.items() if key in _LOADING}
        if "read_mobile" in self._code.get("M", "") and "arg2" in self._code["M"]:
            self._read_chances()
            self._read_limits()
        elif any("read_mobile" in text and "reset_zone" in text for text in source.code):
            self.remarks.append("resets its zones in its own way")

    def _read_chances(self) -> None:
        rules = {letter: rule for letter in self._code if (rule := self._chance(letter))}
        everything = "".join(self._code.values())
        if len(set(rules.values())) == 1:
            alike = (
                key for key, text in self._code.items() if "arg4" in text and _DRAW.search(text)
            )
            letters = "".join(dict.fromkeys([*rules, *alike]))
            self.layer |= {"chance": next(iter(rules.values())), "chance_in": letters}
        elif _DRAW.search(everything):
            self.remarks.append("draws lots in its own way when it resets a zone")
        elif not re.search(r"arg4|arg2<0|perc|prob|chance|rand", everything, re.IGNORECASE):
            self.layer["chance"] = "none"

    def _chance(self, letter: str) -> str | None:
        """From a draw that is compared with an argument, in a condition for loading."""
        drawn = set(re.findall(rf"\b(\w++)={_DRAW.pattern};", self._code[letter]))
        for node in nodes(self._cases[letter], "if_statement"):
            condition = _DRAW.sub("@", part(node, "condition"))
            condition = _VARIABLE.sub(lambda name: "@" if name[0] in drawn else name[0], condition)
            found = _COMPARISON.search(condition)
            if found and re.search("read_(?:mob|obj)", part(node, "consequence")):
                loads = found[1] == "<" or found[4] == ">"
                if "2" in (found[2], found[3]):
                    return "limit" if loads else None
                return "last_number" if loads else "last_number_fails"
        return None

    def _read_limits(self) -> None:
        # A case that only falls through has the code of the next.
        cases = {letter: text for letter, text in self._code.items() if "read_" in text}
        unlimited = [letter for letter, text in cases.items() if "arg2" not in text]
        self.layer |= {
            "limit_in": "".join(letter for letter in _LOADING if letter not in unlimited),
            "zero_is_no_limit": any(map(_ZERO_LIMIT.search, cases.values())),
        }
        if "get_obj_in_list_num" in cases.get("O", ""):
            self.layer["one_item_to_a_room"] = True
        is_usual = (
            all(map(_USUAL_LIMIT.search, cases.values())) or self.layer.get("chance") == "limit"
        )
        if not is_usual or "if_flag" in "".join(cases.values()):
            self.remarks.append("limits the copies that resets load in its own way")


def _world_loaders(source: GameSource) -> str:
    """The code of the file that has them, for a fork that has renamed or merged its functions."""
    return "".join(bare(text) for text in source.code if "reset_zone" in text and "fscanf" in text)


def rolls_usual_damage(source: GameSource, functions: Functions) -> bool:
    """False if its fights do not take a weapon's dice from the second and third values."""
    loader = functions.parsed("hit", "one_hit")
    rolls = [_VALUE.findall(roll)[:2] for roll in _WEAPON_DICE.findall(code(loader))]
    pairs = [[source.constant("".join(value)) for value in roll] for roll in rolls if roll]
    return not pairs or [1, 2] in pairs
