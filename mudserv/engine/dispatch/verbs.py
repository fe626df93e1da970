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

        claims: dict[str, dict[int, list[Command]]] = {}
        for command in self.commands:
            for prefix, rank in _ranks(command, habits).items():
                claims.setdefault(prefix, {}).setdefault(rank, []).append(command)
        self._claimants = {prefix: ranks[min(ranks)] for prefix, ranks in claims.items()}
        for name in reversed(habits.order):
            if name in self.by_name:
                self._claimants |= {prefix: [self.by_name[name]] for prefix in _prefixes(name)}
        # An alias that only abbreviates its verb gives way to the order. Any other name stands.
        ordered = {one for name in habits.order if name in self.by_name for one in _prefixes(name)}
        names = {
            name: command
            for name, command in self.by_name.items()
            if name not in ordered or name == command.verb or not command.verb.startswith(name)
        }
        self.by_word = {
            prefix: best[0]
            for prefix, best in self._claimants.items()
            if len(best) == 1 and not best[0].whole
        } | names

    def suggest(self, word: str) -> list[str]:
        """What someone who typed `word`, which names no verb, may have meant."""
        if word in self._claimants:
            return sorted(command.verb for command in self._claimants[word])
        letters = sorted(word)
        swapped = [
            name for name in self.by_name if len(name) == len(word) and sorted(name) == letters
        ]
        # Typing mistakes seldom touch the first letter, and comparing with every verb is slow.
        alike = [name for name in self.by_name if name[0] == word[0] and len(name) > 2]
        return swapped[:1] or difflib.get_close_matches(word[:20], alike, n=1, cutoff=0.7)


def _prefixes(name: str) -> list[str]:
    return [name[:length] for length in range(1, len(name))]


def _ranks(command: Command, habits: Habits) -> dict[str, int]:
    """Lower wins a shared prefix: custom first, then players' verbs, staff's, and minor ones."""
    verb = command.verb
    if not command.from_plugin and (verb in habits.yielding or verb in habits.aliases):
        return dict.fromkeys(_prefixes(verb), 4)
    usual = 3 if command.minor else 1 if command.users & EMBODIED else 2
    return {each: 0 if each.startswith(command.aliases) else usual for each in _prefixes(verb)}
