"""What the old game's people have and the rules lack, as entries for the home's own tables."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Final

import msgspec
import tomlkit

from mudserv.app.migration.destination import Destination
from mudserv.app.migration.report import ADDED
from mudserv.engine.content.folder import save_text
from mudserv.engine.content.terms import Currency, Slot, Stat
from mudserv.engine.world import Player
from mudserv.engine.world.tables import TableFile, term_table
from mudserv.game.characters.origins import Origin, races
from mudserv.game.characters.titles import level_titles
from mudserv.game.magic.book import Book
from mudserv.game.ruleset import formulas
from mudserv.game.tuning import classes
from mudserv.importers.players.records import OldGame
from mudserv.rules.rom import Rom
from mudserv.rules.rom.figures import figures as rom_figures

_Keys = tuple[str, ...]

_SUMMARY: Final = "From the old game."
_ATTRIBUTE: Final = {"kind": "attribute", "default": 13}
_RARE_ATTRIBUTES: Final = (Stat.CHARISMA, Stat("luck"))


class Additions:
    def __init__(self, to: Destination, game: OldGame) -> None:
        self._to = to
        self._world = to.world
        self._game = game
        self._learns: dict[str, dict[str, int]] = defaultdict(dict)
        """For each class, the lowest level at which a mortal of it knows each skill."""
        self._entries: dict[str, dict[_Keys, dict[str, Any]]] = defaultdict(dict)
        """By table, and by where in it they go."""

    def note_class(self, player: Player, skills: Iterable[str]) -> None:
        if player.class_name not in classes(self._world) or self._game.knows_only_usable:
            learns = self._learns[player.class_name]
            for name in skills if player.level < self._game.staff.first else ():
                learns[name] = min(player.level, learns.get(name, player.level))

    def race(self, name: str) -> Origin:
        """As the old game had it, if its files say, and otherwise as the rules do."""
        known = races(self._world).get(name)
        origin = known or Origin(summary=_SUMMARY)
        if old := self._game.races.get(name):
            traits = self._to.translator.affect(name, old.traits, 1)
            origin = Origin(
                summary=_SUMMARY,
                stats=old.stats,
                conditions=traits.conditions,
                resistances=traits.resistances,
            )
        if known is None:
            self._entries[races.name][name,] = msgspec.to_builtins(origin, order="deterministic")
        return origin

    def note_terms(self, stats: Iterable[Stat], slots: list[Slot]) -> None:
        terms, entries = self._world.terms, self._entries[term_table.name]
        for stat in stats:
            if stat in _RARE_ATTRIBUTES and stat not in terms.stats:
                entries["stats", stat.value] = _ATTRIBUTE
        for slot in (each for each in slots if each not in terms.slots):
            words = slot.replace("_", " ")
            entry = entries.setdefault(("slots", slot.value), {"count": 1})
            entry["label"] = f"for {words}" if "wield" in slot else f"on the {words}"
            entry["count"] = max(slots.count(slot), entry["count"])

    def files(self, folder: Path, own: Iterable[TableFile]) -> list[TableFile]:
        """Each is the home's own file, if it has one, with the new entries added."""
        for name in self._learns:
            self._add_class(name)
        written = {file.table: file for file in own}
        has_coins = self._world.terms.currencies[Currency.GOLD].coins
        if has_coins and not (self._game.has_silver or term_table.name in written):
            self._entries[term_table.name][()] = {"remove": ["currencies.gold.coins"]}
        if level_titles.name not in written:
            self._add_titles()
        return [
            self._with(written.get(name) or TableFile(name, str(folder / f"{name}.toml"), ""), new)
            for name, new in self._entries.items()
            if new
        ]

    def _with(self, file: TableFile, new: dict[_Keys, dict[str, Any]]) -> TableFile:
        document = tomlkit.parse(file.text)
        for path, entry in new.items():
            table: Any = document
            for step in path:
                if step not in table:
                    table[step] = {}
                table = table[step]
            table.update(entry)
            what = ".".join(path) or f"without {', '.join(entry['remove'])}"
            self._to.report.add(ADDED, f"rules/{Path(file.path).name}: {what}")
        return file._replace(text=tomlkit.dumps(document))

    def _add_titles(self) -> None:
        """The old game's own take the place of the rule set's."""
        line, entries = self._to.translator.line, self._entries[level_titles.name]
        own = {name: titles for name, titles in self._game.titles.items() if titles}
        if replaced := [name for name in own if name in level_titles(self._world)]:
            entries[()] = {"remove": replaced}
        for name, titles in own.items():
            entries[name,] = {
                str(level): line(his) if his == hers else [line(his), line(hers)]
                for level, (his, hers) in sorted(titles.items())
                if 0 < level < self._game.staff.first
            }

    def _add_class(self, name: str) -> None:
        """A new one grows as a cleric if it casts spells, and otherwise as a warrior.

        One that the rules have is given the skills that its members would otherwise lose.
        """
        world, old = self._world, self._game.classes.get(name)
        known, book = classes(world).get(name), world.part(Book)
        learns = {
            ability.name: max(1, level)
            for skill, level in (old.learns if old else self._learns[name]).items()
            if (ability := book.named(skill)) and level < self._game.staff.first
            if known is None or level < known.learns.get(ability.name, level + 1)
        }
        casts = old.caster if old else any(not book.all[each].is_skill for each in learns)
        model = name if known else "cleric" if casts else "warrior"
        if known is None:
            usual = world.tables.document(classes).get(model, {})
            self._entries[classes.name][name,] = {**usual, "summary": _SUMMARY, "learns": learns}
        elif learns:
            self._entries[classes.name][name, "learns"] = learns
        if isinstance(formulas(world), Rom):
            usual = world.tables.document(rom_figures)["classes"].get(model, {})
            unrated = {each: 1 for each in learns if each not in usual.get("ratings", ())}
            if known is None:
                ratings = usual.get("ratings", {}) | unrated
                entry = {**usual, "default": [], "ratings": ratings}
                self._entries[rom_figures.name]["classes", name] = entry
            elif unrated:
                self._entries[rom_figures.name]["classes", name, "ratings"] = unrated


def write_tables(files: Iterable[TableFile]) -> None:
    for file in files:
        save_text(file.text, Path(file.path))
