"""What a new player is asked. Every front end asks the same list."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Final

from msgspec import Struct

from mudserv.engine.content.terms import Sex
from mudserv.engine.world import Player, Refused, World
from mudserv.engine.world.rulebook import Declaration
from mudserv.engine.world.tables import Tables, from_tables
from mudserv.game.characters.origins import Origin, creation_table, races
from mudserv.game.tuning import classes

Answers = Mapping[str, str]
"""An option's name, by the key of its question."""
Options = Mapping[str, str]
"""A line about each option, by its name. The first is the default."""

PRONOUNS: Final = {"they": Sex.NEUTRAL, "she": Sex.FEMALE, "he": Sex.MALE}
_PRONOUN_FORMS: Final = {"they": "them, their", "she": "her", "he": "him, his"}


class CreationQuestion(Declaration, Struct, frozen=True):
    key: str
    label: str
    options: Callable[[World, Answers], Options]
    apply: Callable[[World, Player, str], None] | None
    several: bool


def question(
    key: str,
    label: str = "",
    *,
    apply: Callable[[World, Player, str], None] | None = None,
    several: bool = False,
) -> Callable[[Callable[[World, Answers], Options]], CreationQuestion]:
    """Declare a question of creation, by a function that gives its options after earlier answers.

    It is asked only if it leaves a choice. `apply(world, player, answer)` runs once the new
    character has their stats, and before they enter the game. With `several`, any number of options
    can be chosen, and the answer has commas between them.
    """
    return lambda options: CreationQuestion(key, label or key.capitalize(), options, apply, several)


class WrongAnswer(Refused):
    """It never repeats what was typed, which may have been part of a password."""

    def __init__(self, key: str, reason: str, /, **values: str) -> None:
        super().__init__(reason, **values)
        self.key = key


class Asked(Struct, frozen=True):
    """A question as it stands after the earlier answers."""

    key: str
    label: str
    options: Options
    several: bool

    @property
    def usual(self) -> str:
        return "" if self.several else next(iter(self.options))

    @property
    def leaves_a_choice(self) -> bool:
        return self.several or len(self.options) > 1

    def meant(self, typed: str) -> str | None:
        """Returns the answer in full, or None if what was typed fits no option."""
        if not self.several:
            return self._option(typed)
        found = {self._option(each) for each in typed.split(",") if each.strip()}
        return None if None in found else ",".join(name for name in self.options if name in found)

    def _option(self, typed: str) -> str | None:
        """By its name, its number or a prefix. Nothing means the first."""
        words = {_as_word(name): name for name in self.options}
        numbers = {str(number): name for number, name in enumerate(self.options, 1)}
        typed = _as_word(typed)
        begun = (name for word, name in words.items() if word.startswith(typed))
        return words.get(typed) or numbers.get(typed) or next(begun, None)

    def refusal(self) -> WrongAnswer:
        values = {"label": self.label, "options": ", ".join(self.options)}
        return WrongAnswer(self.key, "{label}: choose from {options}.", **values)


def _as_word(name: str) -> str:
    return "-".join(name.lower().split())


def questions(world: World) -> list[CreationQuestion]:
    """Those that `order` names come first. Of two with one key, the later declared counts."""
    declared = {each.key: each for each in world.rulebook.all(CreationQuestion)}
    keys = dict.fromkeys([*creation_table(world).order, *declared])
    return [declared[key] for key in keys if key in declared]


def interview(world: World, typed: Answers, *, strict: bool = False) -> Iterator[tuple[Asked, str]]:
    """Yields each question with its answer: the one typed, or else the default.

    An answer that fits no option is refused if `strict`, and otherwise counts as none.
    """
    answers: dict[str, str] = {}
    for each in questions(world):
        try:
            asked = Asked(each.key, each.label, each.options(world, answers), each.several)
        except Exception as fault:  # A plugin's question must not keep every newcomer out.
            world.turns.on_fault(fault)
            continue
        if asked.options:
            meant = asked.meant(typed.get(each.key, ""))
            if meant is None and strict:
                raise asked.refusal()
            answers[each.key] = meant or asked.usual
            yield asked, answers[each.key]


def next_question(world: World, answers: Answers) -> Asked | None:
    unanswered = (asked for asked, _ in interview(world, answers) if asked.key not in answers)
    return next((asked for asked in unanswered if asked.leaves_a_choice), None)


def answers_in(line: str) -> dict[str, str]:
    """Reads `mage race=elf`, where a word with no key is the class."""
    pairs = [word.rpartition("=") for word in line.split()]
    return {key.lower() or "class": answer for key, _, answer in pairs}


def settled(world: World, typed: Answers) -> dict[str, str]:
    """Returns an answer to every question. Raises `WrongAnswer`."""
    answers = {asked.key: answer for asked, answer in interview(world, typed, strict=True)}
    if typed.keys() - answers.keys():
        keys = " ".join(f"{key}=..." for key in answers)
        raise WrongAnswer("", "A password here is one word. After it can come: {keys}", keys=keys)
    return answers


def _summaries(entries: Mapping[str, Origin], world: World, answers: Answers) -> Options:
    return {name: each.summary for name, each in entries.items()}


@question("class")
def ask_class(world: World, answers: Answers) -> Options:
    return {name: each.summary for name, each in classes(world).items()}


@question("race")
def ask_race(world: World, answers: Answers) -> Options:
    return _summaries(races(world), world, answers)


@question("pronouns")
def ask_pronouns(world: World, answers: Answers) -> Options:
    return _PRONOUN_FORMS


@from_tables
def written_questions(tables: Tables) -> Iterator[CreationQuestion]:
    for key, each in tables[creation_table].questions.items():
        yield question(key, each.label)(partial(_summaries, each.options))
