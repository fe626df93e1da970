"""The one path from a request to a rule, whoever asks and however they are connected."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any, Final

from msgspec.structs import replace

from mudserv.engine.content.terms import Position
from mudserv.engine.dispatch import grammar
from mudserv.engine.dispatch.command import Command, CommandSource
from mudserv.engine.dispatch.grammar import Grammar, Resolver
from mudserv.engine.dispatch.habits import habits, with_aliases
from mudserv.engine.dispatch.overrides import OWN, RemovedVerb, overridden
from mudserv.engine.dispatch.turn import Turn
from mudserv.engine.dispatch.verbs import Verbs
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import ROLES, Line, literal, sentence, with_actions
from mudserv.engine.text.message import PrivateLine
from mudserv.engine.world import (
    EMBODIED,
    STAFF,
    BaseSession,
    Character,
    Event,
    Player,
    Refused,
    Rights,
    World,
)

MAX_NESTING: Final = 12
"""Commands that run commands: `force`, `at`, `order`, scripts."""

_ABILITY: Final = {position: rank for rank, position in enumerate(Position)}
_TOO_LOW: Final = {
    Position.STUNNED: "You are too stunned to do that.",
    Position.SLEEPING: "You are asleep. <command>wake</> first.",
    Position.RESTING: "You are resting. <command>stand</> first.",
    Position.SITTING: "You are sitting down. <command>stand</> first.",
}


@dataclass(slots=True)
class Typed(Event):
    """Proposed before a line is looked up, so that a script can take it over."""

    actor: Character
    word: str
    rest: str
    command: Command | None


@dataclass(slots=True)
class StaffActed(Event):
    actor: Character
    command: Command
    rest: str


class _Postponed(Exception):
    """No refusal, after which the grammar would try another division of the words."""

    def __init__(self, session: BaseSession, steps: Iterator[object]) -> None:
        self.session, self.steps = session, steps


class Dispatcher:
    """Get it with `world.part(Dispatcher)`. Its methods run inside a turn, and may nest."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._depth = 0
        self.gather()

    def gather(self) -> None:
        """Call it again when a source's commands have changed."""
        world = self._world
        declared = (grammar.word, grammar.text, grammar.number, *world.rulebook.all(Resolver))
        resolvers = {found.name: found for found in declared}
        made = [each for one in world.rulebook.all(CommandSource) for each in one.commands(world)]
        commands, self.notes, self.mistakes = overridden(
            world.rulebook.all(Command), made, world.rulebook.all(RemovedVerb), self._run_original
        )
        aliases = habits(world).aliases | world.catalog.manifest.shortcuts
        commands = list(with_aliases(commands, aliases, self.perform))
        self._resolvers = resolvers
        grammar_of = cache(partial(Grammar, resolvers=resolvers))
        self._grammars = {command: grammar_of(command.pattern) for command in commands}
        self._staff_only = {command for command in commands if not command.users & EMBODIED}
        self._verbs: dict[Rights, Verbs] = {}
        self.verbs(EMBODIED | STAFF)  # Finds a clash of names at start-up.

    def verbs(self, rights: Rights) -> Verbs:
        if rights not in self._verbs:
            allowed = [each for each in self._grammars if each.users & rights]
            self._verbs[rights] = Verbs(allowed, habits(self._world))
        return self._verbs[rights]

    def grammar(self, command: Command) -> Grammar:
        return self._grammars[command]

    def allows(self, turn: Turn, verb: str) -> bool:
        """Whether the actor has this verb, and is in a position to use it."""
        if (command := self.verbs(turn.rights).by_name.get(verb)) is None:
            return False
        try:
            _check_position(turn.actor, command)
        except Refused:
            return False
        return True

    def perform(self, actor: Character, line: str, rights: Rights | None = None) -> bool:
        """Run a typed line, and return whether it was carried out.

        Pass `rights` when the actor did not type it: they can only lose by it.
        """
        rights = actor.rights if rights is None else rights & actor.rights
        verbs = self._verbs.get(rights) or self.verbs(rights)
        line = line.strip()
        if not line:
            return False
        word, _, rest = line.partition(" ")
        if word not in verbs.by_name and not line[0].isalnum():
            marked = verbs.by_name.get(line[0])
            if marked and marked.pattern:  # So `'hi` speaks, but an editor's `/s` does not recall.
                word, rest = line[0], line[1:]
        rest = rest.lstrip()
        turn = Turn(self._world, actor, rights, rest)
        self._depth += 1
        try:
            self._run(turn, word.lower(), rest, verbs)
        except Refused as refusal:
            refusal.tell(actor)
            return False
        except _Postponed as postponed:
            if rights != actor.rights:  # It must not come back as their own, so it runs nested now.
                return self.perform(actor, line, rights)
            postponed.session.run_after(postponed.steps, line)
            return False
        except Exception as fault:
            self._world.turns.on_fault(fault)
            turn.reply("<warning>Something went wrong with that command. It has been logged.</>")
            return False
        finally:
            self._depth -= 1
        return True

    def postpone(self, actor: Character, steps: Iterator[object]) -> None:
        """Call off the actor's command, take `steps` between other turns, and then run it again.

        Returns, having done nothing, unless they typed it themselves and it has changed nothing.
        """
        typed = self._depth == 1 and self._world.tracker.may_refuse
        if typed and isinstance(actor, Player) and actor.session is not None:
            raise _Postponed(actor.session, steps)

    def force(self, actor: Character, line: str) -> bool:
        """Run a line on another's order or a script's, with none of the actor's staff rights."""
        return self.perform(actor, line, EMBODIED)

    def request(self, actor: Character, verb: str, /, **arguments: Any) -> None:
        """Run a verb whose arguments are already apart, as a peer's are. Raises its refusal."""
        by_name = self.verbs(actor.rights).by_name
        command = by_name.get(verb)
        if command is None or not command.takes(arguments):
            # A plugin has the name, and the arguments are those of the game's own command.
            command = by_name.get(OWN + verb, command)
        while command and command.original and not command.takes(arguments):
            command = command.original
        if command is None:
            raise Refused("You may not use {verb}.", verb=verb)
        _check_position(actor, command)
        if command in self._staff_only and actor.rights & STAFF:
            self._world.emit(StaffActed(actor, command, " ".join(map(str, arguments.values()))))
        command.handler(Turn(self._world, actor, actor.rights), **arguments)

    def _run(self, turn: Turn, word: str, rest: str, verbs: Verbs) -> None:
        if self._depth > MAX_NESTING:
            raise Refused("Commands may run commands only {most} deep.", most=MAX_NESTING)
        actor = turn.actor
        command = verbs.known.get(word) or verbs.find(word)
        staff_only = command in self._staff_only
        if not staff_only:  # No script may keep staff from their tools.
            self._world.propose(Typed(actor, word, rest, command))
        if command is None:
            actor.send(PrivateLine(_unknown(word, verbs).spans))
            raise Refused
        if actor.position != "standing" or actor.opponent is not None:
            _check_position(actor, command)
        arguments = self._grammars[command].match(turn, rest) if command.pattern else {}
        if arguments is None:
            raise Refused("Try: <command>{usage}</>", usage=command.usage)
        if staff_only:
            self._world.emit(StaffActed(actor, command, rest))
        command.handler(turn, **arguments)

    def _run_original(self, command: Command, turn: Turn, words: str) -> None:
        arguments = Grammar(command.pattern, self._resolvers).match(turn, words.strip())
        if arguments is None and command.pattern:
            raise Refused("Try: <command>{usage}</>", usage=command.usage)
        command.handler(replace(turn, typed=words), **arguments or {})


def _check_position(actor: Character, command: Command) -> None:
    if _ABILITY[actor.position] < _ABILITY[command.position]:
        raise Refused(_TOO_LOW[actor.position])
    if actor.opponent is not None and not command.in_fight:
        raise Refused("Not in the middle of a fight!")


def _unknown(word: str, verbs: Verbs) -> Line:
    meant = verbs.suggest(word)[:6]
    if not meant:
        return sentence("There is no command '{word}'. Try <command>help</>.", word=word[:40])
    if meant[0].startswith(word) and len(meant) == 1:
        return sentence("Type <command>{verb}</> in full.", verb=meant[0])
    choices = with_actions(literal(", ".join(meant), ROLES["command"]), *meant)
    return sentence(
        "There is no command '{word}'. Did you mean {choices}?", word=word, choices=choices
    )
