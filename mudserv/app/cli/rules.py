"""Show the rules that a home's game plays by.

The tables are read as the next start would read them, so a mistake in the home's folder `rules`
is reported here too.
"""

import argparse
from collections.abc import Iterator
from typing import Any

from mudserv.app.home import add_home_option
from mudserv.app.problem import OperatorError
from mudserv.app.startup.plugins import rules_of
from mudserv.engine.content.toml_reading import hint
from mudserv.engine.content.toml_writing import key_for, pair_lines, table_lines
from mudserv.engine.world.tables import Table


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    about = "list the tables, or print one as it is in force, ready to copy"
    show = actions.add_parser("show", help=about, description=about)
    show.add_argument("table", nargs="?", metavar="TABLE")
    add_home_option(show)


def run(arguments: argparse.Namespace) -> None:
    home = arguments.home
    rules = rules_of(home)
    tables = {table.name: table for table in rules.rulebook.all(Table)}
    if arguments.table is None:
        print(f"The rule set is {rules.rule_set.name}. Its tables:")
        own = {file.table: file.path for file in rules.own_files}
        for name in sorted(tables):
            print(f"  {name:<12}changed by {own[name]}" if name in own else f"  {name}")
        return
    name = arguments.table.lower().removesuffix(".toml")
    if name not in tables:
        raise OperatorError(f"there is no table {name!r}: {hint(name, sorted(tables))}")
    print("\n".join(_lines(rules.tables.document(tables[name]), "")).strip())


def _lines(document: dict[str, Any], heading: str) -> Iterator[str]:
    """Each entry gets a heading, and so does each table that holds nothing but tables."""
    entries = {key: value for key, value in document.items() if isinstance(value, dict)}
    if heading and (len(entries) < len(document) or not entries):
        yield f"\n[{heading[:-1]}]"
        for key, value in document.items():
            yield from pair_lines(key_for(key), value)
        return
    yield from table_lines({key_for(k): v for k, v in document.items() if k not in entries}, "")
    for key, entry in entries.items():
        yield from _lines(entry, f"{heading}{key_for(key)}.")
