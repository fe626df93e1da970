"""Takes the fields of a record one by one, and gives each in our terms."""

import re
from collections.abc import Iterable
from typing import Any, Final

from mudserv.engine.content.prototypes import Detail
from mudserv.engine.content.terms import DamageType
from mudserv.engine.text import markup
from mudserv.importers import diku
from mudserv.importers.colors import Colors
from mudserv.importers.log import ImportLog
from mudserv.importers.meanings import meaning, meanings
from mudserv.importers.merc import values
from mudserv.importers.merc.dialects import MercDialect
from mudserv.importers.merc.entries import UNREAD, Entry
from mudserv.importers.merc.parsing import RawRecord
from mudserv.importers.prose import one_line, reflow
from mudserv.importers.records import Inert, SourceRecord

_NO_SPELL: Final = ("", "reserved", "none", "(null)")
_SAYS_NOTHING = re.compile(r"[A-Za-z]*+(?:\s*+(?:0|-1|(?:\(null\)|reserved)?~)(?!\S))++")
_DIGIT_AFTER_LETTER = re.compile("[A-Za-z][0-9]")
_EMPTY: Final = ("", "0", "-1", "0d0+0", "(null)")


def completed(word: str, names: Iterable[str]) -> str:
    """Envy and ROM take any start of a name, and the first that fits."""
    word = word.strip().lower()
    return word if word in names else next((n for n in names if word and n.startswith(word)), word)


class Vocabulary:
    """A dialect made ready for use: what its numbers, words and colour codes mean."""

    def __init__(self, dialect: MercDialect) -> None:
        self.dialect = dialect
        self.rules = dialect.rules
        self.colors = Colors(dialect.colors)
        self.names = {name: dialect.table(name) for name in dialect.tables}
        self.tables = {name: meanings(name, table) for name, table in self.names.items()}
        self.words = {name: {w: w for w in table.values()} for name, table in self.names.items()}
        taking = (bit for bit, name in self.names["wear_flags"].items() if name.endswith("take"))
        self.take_bit = max(next(taking, 0), 0)
        spells = [*sorted(self.words["spells"]), *dialect.unnumbered_spells]
        self.words["spells"] = {name: meaning("spells", name) for name in spells}
        # Staff's `freeze` or `summon` may also be a spell, whose help players need.
        self.staff_commands = frozenset(dialect.staff_commands).difference(spells)
        self._attacks = {name: self._attack_fields(*row) for name, row in dialect.attacks.items()}

    def line(self, text: str) -> str:
        return one_line(self.colors.markup(text))

    def keywords(self, text: str) -> str:
        return diku.keywords(markup.strip(self.colors.markup(text)))

    def prose(self, text: str) -> str:
        # A first dot only keeps the spaces after it from being skipped.
        protected = text.startswith(".") and text[1:2].isspace()
        return reflow(self.colors.markup(text[protected:])) if text else ""

    def detail(self, entry: Entry) -> Detail:
        return Detail(keywords=self.keywords(entry.values[0]), text=self.prose(entry.values[1]))

    def pick(self, record: SourceRecord, token: str, table: str, what: str, default: Any) -> Any:
        """What a number means in a table, or a word, though it be only the start of a name."""
        if (number := values.number(token)) is not None:
            return record.pick(self.tables.get(table, {}), number, what, default)
        word = values.unquoted(token).strip().lower()
        if table in ("attacks", "liquids") or isinstance(meaning(table, word), Inert):
            word = completed(word, self.words.get(table, ()))
        return record.pick({word: meaning(table, word)}, word, what, default) if word else default

    def flags(self, record: SourceRecord, token: str, table: str, what: str) -> list[Any]:
        """What a set of flags means, whether it is written as a number, letters or names."""
        if token == "0":
            return []
        if values.is_names(token):
            named = meanings(table, dict(enumerate(self.names_of(token, table))))
            return record.flags(2 ** len(named) - 1, named, what)
        if (bits := values.bits(token.removesuffix("~"))) is None:
            record.unknown(what, token)
        elif _DIGIT_AFTER_LETTER.search(token):
            record.keep(f"{what}s", token)
            record.doubt(f"{what}s {token!r} mix letters and digits, so they may be misread")
        return record.flags(bits or 0, self.tables.get(table, {}), what)

    def names_of(self, token: str, table: str) -> list[str]:
        """The game's own names for a set of flags."""
        if values.is_names(token):
            return token.strip("[]~").split()
        bits = max(values.bits(token.removesuffix("~")) or 0, 0)
        return [name for bit, name in self.names[table].items() if bit >= 0 and bits >> bit & 1]

    def attack(self, record: SourceRecord, token: str) -> dict[str, Any]:
        word = self.pick(record, token, "attacks", "attack", "hit")
        return self._attacks.get(word) or diku.attack_fields("hit" if word == "none" else word)

    def _attack_fields(self, noun: str, harm: str) -> dict[str, Any]:
        kind = meaning("resistances", harm)
        kind = kind[-1] if type(kind) is tuple else kind  # Charm is also a flag.
        stated = {"damage_type": kind} if isinstance(kind, DamageType) else {}
        return diku.attack_fields(self.keywords(noun)) | stated

    def spell(self, record: SourceRecord, token: str) -> str:
        """Returns an empty name for no spell."""
        number = values.number(values.unquoted(token))
        if (number or 1) < 0 or number == 0 or values.unquoted(token).strip().lower() in _NO_SPELL:
            return ""
        if values.number(token) is not None:
            return str(self.pick(record, token, "spells", "spell", ""))
        known = self.words["spells"]
        return record.pick(known, completed(values.unquoted(token), known), "spell", "")


class Fields(SourceRecord):
    """One record. Each field is taken once, and `finish` keeps those that were never taken."""

    __slots__ = ("left", "raw", "vocabulary")

    def __init__(self, raw: RawRecord, vocabulary: Vocabulary, log: ImportLog) -> None:
        super().__init__(log, raw.place, f"{raw.kind} {raw.number}")
        self.raw = raw
        self.vocabulary = vocabulary
        self.left = dict(raw.fields)

    def take(self, name: str, default: str = "") -> str:
        return self.left.pop(name, default)

    def number(self, name: str, default: int = 0) -> int:
        token = self.take(name)
        if (number := values.number(token)) is None and token:
            self.unknown(name, token)
        return default if number is None else number

    def chosen(self, name: str, table: str, what: str, default: Any) -> Any:
        return self.vocabulary.pick(self, self.take(name), table, what, default)

    def flagged(self, name: str, table: str, what: str) -> list[Any]:
        return self.vocabulary.flags(self, self.take(name, "0"), table, what)

    def keep_entry(self, entry: Entry) -> None:
        text = entry.values[0] if entry.kind == UNREAD else " ".join(entry.values)
        word = text.split(maxsplit=1)[0] if entry.kind == UNREAD and text else entry.kind
        what = f"entry {word}" if word.isalpha() and len(word) < 20 else "an entry"
        if _SAYS_NOTHING.fullmatch(text):
            self.note(f"{what} holds only zeros, and is passed over")
        else:
            self.pass_over(what, text, f"{self.raw.kind}s have {what}, which is not understood")

    def finish(self, *ignored: str) -> dict[str, str]:
        """Returns the record's `foreign`. `ignored` are fields that are mere fillers."""
        self.place = self.raw.place
        for name in ("_", "letter", *ignored):
            self.left.pop(name, None)
        unnamed = [text for name, text in self.left.items() if name.startswith("?")]
        if any(text not in _EMPTY for text in unnamed):
            message = f"{self.raw.kind}s have fields whose meaning is not known"
            self.pass_over("an extra field", " ".join(unnamed), message)
        for name, text in self.left.items():
            if text.strip() not in _EMPTY and not name.startswith("?"):
                self.keep(name, text)
                self.note(f"{self.raw.kind} field {name!r} has no effect here")
        return self.foreign
