"""The step from format 1, which knew characters by name, to format 2, which knows them by id
and keeps their passwords in accounts.

It works on plain JSON and imports nothing of the game, so that it stays right as the game changes.
A row that is not as format 1 wrote it is left alone, for the loader to report.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from sqlite3 import Connection
from typing import Any, Final

Json = dict[str, Any]

_DAMAGED: Final = (ValueError, KeyError, TypeError, AttributeError)
_RENAMED: Final = re.compile(r"(\w+) is now named (\w+)\.")
_REMOVED: Final = re.compile(r"(\w+) has been removed, .*")
_MAX_COINS: Final = 2**31 - 1


def upgrade_to_format_2(sql: Connection) -> None:
    upgrade = _Upgrade(sql)
    upgrade.each("players", "true", upgrade.open_account)
    upgrade.each("players", "true", upgrade.player)
    upgrade.each("items", "data LIKE '%\"remains\"%'", upgrade.corpse)
    upgrade.each("items", "data LIKE '%\"handwriting\"%'", upgrade.note)
    upgrade.each("records", "kind = 'boards'", upgrade.board)
    upgrade.each("records", "kind = 'reports'", upgrade.sign)
    upgrade.rekey("grants", "", "")
    upgrade.rekey("bans", "", "#")
    upgrade.rekey("edit_trails", "by ", "by #")
    upgrade.split_mailboxes()
    upgrade.merge_piles()


class _Names:
    """Who had a name at a given time, going by the audit log's renames and removals."""

    def __init__(self, sql: Connection) -> None:
        self.ids: dict[str, int] = dict(sql.execute("SELECT lower(name), id FROM players"))
        self._given_up: dict[str, list[tuple[float, str]]] = defaultdict(list)
        """For each name, when a bearer lost it and for what other. A removal gives none."""
        query = "SELECT data FROM entries WHERE log = 'audit' AND data LIKE '%the operator%'"
        for (data,) in sql.execute(f"{query} ORDER BY id"):
            with suppress(*_DAMAGED):
                self._note(json.loads(data))

    def _note(self, entry: Json) -> None:
        if entry["by"] != "the operator":
            return
        if renamed := _RENAMED.fullmatch(entry["deed"]):
            self._given_up[renamed[1].lower()].append((entry["at"], renamed[2].lower()))
        elif removed := _REMOVED.fullmatch(entry["deed"]):
            self._given_up[removed[1].lower()].append((entry["at"], ""))

    def bearer(self, name: str, at: float) -> int | None:
        name = name.lower()
        while later := [change for change in self._given_up.get(name, ()) if change[0] > at]:
            at, name = later[0]
        return self.ids.get(name)

    def sole_bearer(self, name: str) -> int | None:
        """For a name with no date. Returns None if several characters have had it."""
        name = name.lower()
        bearers = len(self._given_up.get(name, ())) + (name in self.ids)
        return self.bearer(name, -inf) if bearers == 1 else None

    def all_bearers(self, name: str) -> list[int]:
        """Those who still exist."""
        times = [-inf, *(at for at, _ in self._given_up.get(name, ()))]
        return list(dict.fromkeys(filter(None, (self.bearer(name, at) for at in times))))


class _Upgrade:
    def __init__(self, sql: Connection) -> None:
        self._sql = sql
        self._names = _Names(sql)

    def _rows(self, table: str, condition: str) -> Iterator[tuple[int, str]]:
        """One at a time, since all the mail together may not fit in memory."""
        for (row,) in self._sql.execute(f"SELECT rowid FROM {table} WHERE {condition}").fetchall():
            query = f"SELECT data FROM {table} WHERE rowid = ?"
            yield row, self._sql.execute(query, (row,)).fetchone()[0]

    def each(self, table: str, condition: str, amend: Callable[[Json], None]) -> None:
        for row, text in self._rows(table, condition):
            with suppress(*_DAMAGED):
                amend(data := json.loads(text))
                self._sql.execute(
                    f"UPDATE {table} SET data = ? WHERE rowid = ?", (_text(data), row)
                )

    def open_account(self, player: Json) -> None:
        """Each character becomes an account of its own."""
        account = {"id": player["id"], "characters": [player["id"]]}
        if hashed := player.pop("password_hash", ""):
            account["password"] = {"hash": hashed}
        put = "INSERT OR IGNORE INTO records VALUES ('accounts', ?, ?)"
        self._sql.execute(put, (str(player["id"]), _text(account)))

    def player(self, player: Json) -> None:
        facets = player.get("facets", {})
        if ignored := facets.get("courtesy", {}).get("ignored"):
            # Where a name has changed hands, nobody can tell which of its bearers was meant.
            meant = ([name] if "@" in name else self._names.all_bearers(name) for name in ignored)
            entries = dict.fromkeys(each for found in meant for each in found)
            facets["courtesy"]["ignored"] = [each for each in entries if each != player["id"]]
        caller = facets.get("last caller", {})
        if "name" in caller and "@" not in caller["name"]:
            caller["id"] = self._names.sole_bearer(caller["name"])

    def corpse(self, item: Json) -> None:
        """A grave that was hidden to wait for its owner joins that owner's belongings."""
        remains = item["facets"]["remains"]
        remains["owner_id"] = owner = self._names.ids[remains.pop("owner")]
        if remains.pop("overdue", False):
            item |= {"held_by": "player", "holder": owner}
            query = "UPDATE items SET held_by = 'player', holder = ? WHERE id = ?"
            self._sql.execute(query, (owner, item["id"]))

    def note(self, item: Json) -> None:
        written = item["facets"]["handwriting"]
        written["author_id"] = self._names.sole_bearer(written["author"])

    def board(self, board: Json) -> None:
        """Format 1 kept the names on boards up to date."""
        for message in board["messages"]:
            message["author_id"] = self._names.ids.get(message["author"].lower())
            message["author"] = message["author"].removesuffix(" (gone)")

    def sign(self, writing: Json) -> None:
        writing["author_id"] = self._names.bearer(writing["author"], writing["at"])

    def rekey(self, kind: str, old_prefix: str, new_prefix: str) -> None:
        self._sql.executemany(
            "UPDATE records SET key = ? WHERE kind = ? AND key = ?",
            [
                (f"{new_prefix}{id_}", kind, old_prefix + name)
                for name, id_ in self._names.ids.items()
            ],
        )

    def split_mailboxes(self) -> None:
        """Each letter becomes a personal record, and the mailbox keeps only a tally."""
        put = "INSERT INTO records VALUES (?, ?, ?)"
        for name, owner in self._names.ids.items():
            query = "SELECT rowid, data FROM records WHERE kind = 'mail' AND key = ?"
            for row, text in self._sql.execute(query, (name,)).fetchall():
                with suppress(*_DAMAGED):
                    box = json.loads(text)
                    waiting = box.get("waiting", [])
                    collected = [each | {"collected": True} for each in box.get("collected", [])]
                    for letter in (letters := collected + waiting):
                        self.sign(letter)
                    # These keys are negative, so no later letter can be given one of them.
                    for number, letter in enumerate(letters, -len(letters)):
                        self._sql.execute(put, (f"#{owner}", f"letter:{number}", _text(letter)))
                    senders = [each["author_id"] for each in waiting]
                    tally = {"waiting_from": senders, "collected": len(collected)}
                    tally = {field: value for field, value in tally.items() if value}
                    self._sql.execute(put, ("mailboxes", str(owner), _text(tally)))
                    self._sql.execute("DELETE FROM records WHERE rowid = ?", (row,))

    def merge_piles(self) -> None:
        """Format 1 made a new pile each time that coins were put in a container."""
        first: dict[int, Json] = {}
        for row, text in self._rows("items", "held_by = 'item' AND data LIKE '%\"money\"%'"):
            with suppress(*_DAMAGED):
                item = json.loads(text)
                if item["proto"] != -1 or (pile := first.setdefault(item["holder"], item)) is item:
                    continue
                if (total := pile["overrides"]["coins"] + item["overrides"]["coins"]) <= _MAX_COINS:
                    pile["name"] = name = f"{total:,} coins"
                    pile["overrides"] |= {"coins": total, "name": name}
                    query = "UPDATE items SET data = ? WHERE id = ?"
                    self._sql.execute(query, (_text(pile), pile["id"]))
                    self._sql.execute("DELETE FROM items WHERE id = ?", (row,))


def _text(data: Json) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
