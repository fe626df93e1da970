"""Finds the verb that a typed word means."""

import difflib
from collections.abc import Iterable

from mudserv.engine.dispatch.command import Command
from mudserv.engine.dispatch.habits import Habits
from mudserv.engine.world import EMBODIED


class Verbs:
    """The commands open to one set of rights. To its holders, no others exist."""

    def __init__(self, commands: Iterable[Command], habits: Habits) -> None:
        self.by_name: dict[str, Command] = {}
        for command in sorted(commands, key=lambda command: command.minor):
            for name in (command.verb, *command.aliases):
                if self.by_name.setdefault(name, command) is not command and not command.minor:
                    raise ValueError(f"two commands are named {name!r}")
        self.commands = list(dict.fromkeys(self.by_name.values()))
        self.known: dict[str, Command] = {}
        """What `find` has found. Most abbreviations are never typed, so none is listed ahead."""
        self._habits = habits
        self._by_letter: dict[str, list[Command]] = {}
        for command in self.commands:
            self._by_letter.setdefault(command.verb[0], []).append(command)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.find(word) is not None

    def find(self, word: str) -> Command | None:
        """The command that a name or an abbreviation means."""
        if command := self.known.get(word) or self._meaning(word):
            self.known[word] = command
        return command

    def _meaning(self, word: str) -> Command | None:
        named = self.by_name.get(word)
        # An alias that only abbreviates its verb gives way to the order. Any other name stands.
        if named and not (_abbreviates(word, named.verb) and self._first_in_order(word)):
            return named
        claimants = self._claimants(word)
        return claimants[0] if len(claimants) == 1 and not claimants[0].whole else None

    def _first_in_order(self, word: str) -> Command | None:
        for name in self._habits.order:
            if _abbreviates(word, name) and name in self.by_name:
                return self.by_name[name]
        return None

    def _claimants(self, word: str) -> list[Command]:
        """Those with the best claim to an abbreviation."""
        if first := self._first_in_order(word):
            return [first]
        alike = [it for it in self._by_letter.get(word[:1], ()) if _abbreviates(word, it.verb)]
        ranks = [_rank(command, word, self._habits) for command in alike]
        return [command for command, rank in zip(alike, ranks, strict=True) if rank == min(ranks)]

    def suggest(self, word: str) -> list[str]:
        """What someone who typed `word`, which names no verb, may have meant."""
        if claimants := self._claimants(word):
            return sorted(command.verb for command in claimants)
        letters = sorted(word)
        swapped = [
            name for name in self.by_name if len(name) == len(word) and sorted(name) == letters
        ]
        # Typing mistakes seldom touch the first letter, and comparing with every verb is slow.
        alike = [name for name in self.by_name if name[0] == word[0] and len(name) > 2]
        return swapped[:1] or difflib.get_close_matches(word[:20], alike, n=1, cutoff=0.7)


def _abbreviates(word: str, name: str) -> bool:
    return name.startswith(word) and "" != word != name


def _rank(command: Command, word: str, habits: Habits) -> int:
    """Lower wins a shared prefix: custom first, then players' verbs, staff's, and minor ones."""
    verb = command.verb
    if not command.from_plugin and (verb in habits.yielding or verb in habits.aliases):
        return 4
    if word.startswith(command.aliases):
        return 0
    return 3 if command.minor else 1 if command.users & EMBODIED else 2
