"""Records in which each line starts with a key, as SmaugFUSS and many other forks write them."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Final

from mudserv.engine.content.problems import Place
from mudserv.importers.merc import values
from mudserv.importers.merc.entries import DETAIL, EXIT, UNREAD, Entry
from mudserv.importers.merc.field_names import fields_called
from mudserv.importers.merc.layouts import SETS
from mudserv.importers.merc.sections import Passage

_KEY = re.compile(r"\s*+(#?[A-Za-z][\w-]*+):?+[ \t]*+|\s*+(\S)", re.ASCII)
_LINE = re.compile(r"[^~\n]*+~?")
_STRING = re.compile(values.STRING)
_NEXT_IS_TILDE = re.compile(r"\n[ \t]*~")
_WORD = re.compile(rf"{values.QUOTED}|\S+")
_FIRST_KEY = re.compile(r"\s*+(?i:vnum|name|keywords)(?::|[ \t]++\S)")
_SECOND_KEY = re.compile(r"^[ \t]*+(?i:short|desc|sect|level|long)\w{0,8}+[: \t]", re.M)
_EXIT, _DETAIL = re.compile(EXIT), re.compile(DETAIL)
_SET_IN_WORDS = re.compile(r"[A-Z0-9]++[a-f]*+(?: ++[A-Z0-9]++[a-f]*+)++")
"""Each holds 32 bits."""
_END_OF_LIST = re.compile(r"(?:^| )EOL$")
_BIT_NUMBERS = re.compile(r"(?:[0-9]{1,2}+ ++)++EOL")
_EXIT_ON_A_LINE = re.compile(
    rf"\s++([a-z]++)~([^~\n]*+)~\s*+({values.NUMBER})\s++({values.NUMBER}){values.STRING * 2}"
)
_DIRECTION_ALONE = re.compile(r"[ \t]++[a-z]++(?:[ \t]++-?[0-9]++)?+[ \t]*+\n")
_WAY_AND_ROOM = re.compile(rf"([a-z]++)[ \t]++({values.NUMBER})")
_PROGRAM_USE = re.compile(r"([A-Za-z]\w++)[ \t]++([0-9]{1,9})[ \t]++([^~]*+)~")
_APPLY = re.compile(rf"\s++({values.NUMBER})[ \t]++({values.NUMBER})[ \t]*+\n")
_TEXT_KEY = re.compile(r"(?i)(.*desc(r|ription)?|longd?|shortd?|comlist|arglist|action|.*msg)")
_BLOCKS: Final = {
    **dict.fromkeys(
        ("#exit", "#door"), ("exit", ("direction", "desc", "keywords", "flags", "key", "toroom"))
    ),
    **dict.fromkeys(("#exdesc", "#rextra", "#oextra"), ("detail", ("keywords", "desc"))),
    "#oaffect": ("apply", ("location", "modifier")),
    "#mudprog": ("program", ("progtype", "arglist", "comlist")),
}
_OPEN_EXIT: Final = "exit"
"""An exit that has no end mark, and so ends at the first key that is not among `_EXIT_KEYS`."""
_EXIT_KEYS: Final = {"eflags": "flags", "ekeyvnum": "key", "ekeywords": "keywords", "edesc": "desc"}
_IN_BLOCKS: Final = {
    **_EXIT_KEYS,
    "dir": "direction",
    **dict.fromkeys(("to", "vnum"), "toroom"),
    **dict.fromkeys(("description", "exdesc"), "desc"),
    **dict.fromkeys(("keyword", "exdesckey"), "keywords"),
}
_DETAIL_KEYS: Final = ("e", "extradesc", "extradescr", "exdesc", "extra_desc", "edesc")
_LINES_THAT_START_WITH: Final = {
    "type": "type value0 value1 value2 value3 value4",
    "armor": "armor1 armor2 armor3 armor4",
    "position": "position _",
    "alignment": "? ?2",
}

Keys = Mapping[str, Mapping[str, str]]
"""For each kind of record, the fields of those keys that a dialect names."""
Pair = tuple[str, str, int]
"""A key in lower case, its value, and where it starts."""


def is_keyed(text: str) -> bool:
    return bool(_FIRST_KEY.match(text) and _SECOND_KEY.search(text))


def pairs_in(text: str, special: Callable[[str, int], int | None] | None = None) -> Iterator[Pair]:
    """A value is the rest of its line, or a string with its `~`.

    `special` is offered each key and where that ends. It returns the end of what it has read.
    """
    position, has_tildes = 0, text.rfind("~")
    while found := _KEY.match(text, position):
        key, start = (found[1] or "").lower(), found.start(1 if found[1] else 2)
        if special and key and (end := special(key, found.end(1))):
            position = end
            continue
        begin = found.end() if key else start
        value = _LINE.match(text, begin)
        assert value is not None
        is_text = _TEXT_KEY.fullmatch(key) or _NEXT_IS_TILDE.match(text, value.end())
        if is_text and key[:1] != "#" and begin < has_tildes and not value[0].endswith("~"):
            value = _STRING.match(text, begin) or value
        position = value.end()
        yield key, _without_list_mark(value[0].strip(" \t")), start


def _without_list_mark(value: str) -> str:
    """A set of flags that ends in `EOL` lists their names, or else the numbers of their bits."""
    if not value.endswith("EOL"):
        return value
    if _BIT_NUMBERS.fullmatch(value):
        return str(sum({1 << int(bit) for bit in value.split()[:-1]}))
    return _END_OF_LIST.sub("~", value)


class KeyedRecord:
    """Reads one record into the same fields and entries as a record with a layout has."""

    def __init__(self, kind: str, record: Passage, keys: Keys) -> None:
        self.fields: dict[str, str] = {}
        self.entries: list[Entry] = []
        self._kind = kind
        self._keys = keys.get(kind, {})
        self._record = record
        self._counted = 0
        self._block: dict[str, str] | None = None
        opened = ""
        for key, value, start in pairs_in(record.text, self._positional_entry):
            if opened == _OPEN_EXIT and self._block is not None and key not in _EXIT_KEYS:
                self._close("#exit", self._block)
                opened, self._block = "", None
            if key == "exit" and self._block is None and (way := _WAY_AND_ROOM.fullmatch(value)):
                opened, self._block = _OPEN_EXIT, {"direction": way[1], "toroom": way[2]}
                self._move_to(start)
            elif key in _BLOCKS:
                opened, self._block = key, {}
                self._move_to(start)
            elif key == "exit" and value.isalpha() and self._block is None:
                opened, self._block = "#exit", {"direction": value}
                self._move_to(start)
            elif (key.startswith("#end") or key == "end") and self._block is not None:
                self._close(opened, self._block)
                self._block = None
            elif self._block is not None:
                self._block.setdefault(_IN_BLOCKS.get(key, key), value)
            elif not (key.lstrip("#").startswith("end") or key.endswith("end")) or value:
                self._move_to(start)
                self._take(key, value)

    def _move_to(self, position: int) -> None:
        text, line = self._record.text, self._record.place.line
        line += text.count("\n", self._counted, position)
        self._record, self._counted = (
            Passage(text, Place(self._record.place.file, line)),
            position,
        )

    def _add(self, kind: str, *parts: str) -> None:
        self.entries.append(Entry(kind, self._record.place, parts))

    def _positional_entry(self, key: str, end: int) -> int | None:
        """Many keyed forks still write an exit or an extra description as Merc does."""
        text, found, kind = self._record.text, None, "exit"
        if self._block is not None:
            return None
        if key == "exit" and _DIRECTION_ALONE.match(text, end):
            return None
        if self._kind == "room" and re.fullmatch("exit|door|d[0-9]{0,2}", key):
            if named := _EXIT_ON_A_LINE.match(text, end):
                self._move_to(end)
                self._add("keyed exit", *named.group(1, 5, 6, 2, 3, 4))
                return named.end()
            found = _EXIT.match(text, end - len(key.lstrip("exitdor")))
        elif key in _DETAIL_KEYS:
            found, kind = _DETAIL.match(text, end), "detail"
        elif self._kind == "item" and re.fullmatch(r"a|apply|affect\w*", key):
            found, kind = _APPLY.match(text, end), "apply"
        if found is None:
            return None
        self._move_to(end)
        self._add(kind, *found.groups())
        return found.end()

    def _close(self, opened: str, block: dict[str, str]) -> None:
        kind, keys = _BLOCKS[opened]
        parts = [block.get(key, "").removesuffix("~") for key in keys]
        self._add("keyed exit" if kind == "exit" else kind, *parts)

    def _take(self, key: str, value: str) -> None:
        names = self._keys.get(key, "").split() or fields_called(self._kind, key)
        words = _WORD.findall(value)
        if len(names) == 1 and len(words) > 1 and not value.endswith("~"):
            names = _LINES_THAT_START_WITH.get(names[0], names[0]).split()
        if key in ("reset", "nr"):
            self._add("reset", value)
        elif key in ("mprog", "oprog", "rprog") and (use := _PROGRAM_USE.fullmatch(value)):
            self._add("program use", *use.groups())
        elif key in ("affect", "affectdata") and self._kind == "item" and len(words) == 5:
            self._add("apply", words[3], words[2])
        elif key == "affect" and len(words) == 4 and words[0] == "O":
            self._add("apply", words[1], words[2])
        elif not key or (names[0] if names else key) in self.fields.keys() - {"_"}:
            self._add(UNREAD, f"{key} {value}".strip())
        elif len(names) == 1 and names[0] in SETS and _SET_IN_WORDS.fullmatch(value):
            self.fields[names[0]] = "&".join(words)
        elif len(names) > 1:
            self.fields |= zip(names, _WORD.findall(value.removesuffix("~")), strict=False)
        else:
            name = names[0] if names else key
            # The tilde tells a list of names from ROM's letters.
            self.fields[name] = value if name in SETS else value.removesuffix("~")
