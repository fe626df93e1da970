"""What staff and editors can ask of scripts."""

from collections.abc import Iterator

from mudserv.engine.content.zone import Trigger
from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.text import Line, markup, sentence
from mudserv.engine.world import EMBODIED, Character, Item, Mob, Refused, Room, World
from mudserv.game.magic.book import Book
from mudserv.game.scripts import Scripted, ScriptProblem, Scripts
from mudserv.scripting import state
from mudserv.scripting.checking import check_script
from mudserv.scripting.finding import by_id
from mudserv.scripting.language.compiler import program_of
from mudserv.scripting.language.values import REFERENCE, folded, inert, plain
from mudserv.scripting.machine import resume, waiting_run
from mudserv.scripting.nearby import triggers_of
from mudserv.scripting.reports import Reports


class ScriptService(Scripts):
    def __init__(self, world: World) -> None:
        self._world = world

    def check(self, trigger: Trigger) -> list[ScriptProblem]:
        world = self._world
        verbs = world.part(Dispatcher).verbs(EMBODIED)
        return check_script(trigger, verbs, world.terms, world.part(Book).all.values())

    def attach(self, owner: Scripted, trigger_id: int) -> None:
        state.attach(self._world, owner, trigger_id)

    def detach(self, owner: Scripted, trigger_id: int | None = None) -> None:
        if trigger_id is not None and trigger_id not in state.trigger_ids(owner):
            raise Refused("{owner} has no trigger {id}.", owner=owner, id=trigger_id)
        state.detach(self._world, owner, trigger_id)

    def set_variable(self, holder: Character | Item | Room, name: str, value: str | None) -> None:
        if value is not None:
            state.set_variable(self._world, holder, folded(name), inert(value))
        elif not state.delete_variable(self._world, holder, folded(name)):
            raise Refused("{holder} has no variable {name}.", holder=holder, name=name)

    def stat(self, holder: Character | Item | Room) -> list[Line]:
        lines: list[Line] = []
        if isinstance(holder, Mob | Item | Room):
            for trigger in triggers_of(self._world, holder):
                lines += self._describe(holder, trigger)
        for name, value in sorted(state.variables_of(holder).items()):
            thing = by_id(self._world, value) if value.startswith(REFERENCE) else None
            lines.append(sentence("{name} = {value}", name=name, value=thing or plain(value)))
        return lines or [sentence("No triggers, and no variables.")]

    def _describe(self, owner: Scripted, trigger: Trigger) -> Iterator[Line]:
        yield sentence(
            "Trigger {id}, {name}: {types} {number} {argument}",
            id=trigger.id,
            name=markup.spans(trigger.name),
            types=", ".join(sorted(trigger.types)),
            number=trigger.number,
            argument=trigger.argument,
        )
        if progress := waiting_run(self._world, owner, trigger):
            done = program_of(trigger).instructions[: progress.position]
            yield sentence(
                "It waits at line {line}, for {seconds:.1f} more seconds.",
                line=done[-1].line if done else 1,
                seconds=self._world.timers.remaining(resume, owner, str(trigger.id)) or 0,
            )
        if problem := self._world.part(Reports).latest.get(trigger.id):
            words = "<warning>Its latest problem was at line {line}: {message}</>"
            yield sentence(words, line=problem.line, message=problem.message)
