"""What staff are told of plugins."""

from msgspec import Struct

from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.world import Rights, Started, World, reaction
from mudserv.engine.world.rulebook import Declaration
from mudserv.game.behavior import Behavior, behaviors_in
from mudserv.game.characters.presence import Entered
from mudserv.game.magic.book import Book, ExtraSpell, abilities_in


class PluginProblem(Exception):
    """Part or all of a plugin is left out. Any cause is chained to it."""


class PluginReport(Declaration, Struct, frozen=True):
    name: str
    admitted: int
    problems: tuple[str, ...]


def mistakes(world: World) -> list[str]:
    """Replacements and removals of what this game does not have. They are passed over."""
    rulebook = world.rulebook
    abilities, behaviors = world.part(Book).all, behaviors_in(rulebook)
    active = {name for name, parts in behaviors.items() for each in parts.values() if each.handler}
    return [
        *world.part(Dispatcher).mistakes,
        *[
            f"there is no spell or skill {each.ability.name!r} to replace"
            for each in rulebook.all(ExtraSpell)
            if each.ability.name not in abilities
        ],
        *[
            f"there is no behavior {each.name!r} with a handler to replace"
            for each in rulebook.all(Behavior)
            if each.replaces and each.name not in active
        ],
    ]


def notes(world: World) -> list[str]:
    """Who has each name that both the game and a plugin want."""
    abilities, behaviors = abilities_in(world.tables), world.rulebook.all(Behavior)
    own = {each.name for each in behaviors if not each.from_plugin}
    spells = [each for each in world.rulebook.all(ExtraSpell) if not each.replaces]
    hidden = [each.ability.name for each in spells if each.ability.name in abilities]
    hidden += [b.name for b in behaviors if b.from_plugin and not b.replaces and b.name in own]
    return [
        *world.part(Dispatcher).notes,
        *[f"a plugin's {name} takes the place of the game's own" for name in hidden],
    ]


@reaction(Started)
def report_mistakes(world: World, started: Started) -> None:
    for mistake in world.part(mistakes):
        world.turns.on_fault(PluginProblem(f"Left out of a plugin: {mistake}"))


@reaction(Entered)
def warn_of_broken_plugins(world: World, entered: Entered) -> None:
    if entered.actor.rights & Rights.ADMIN:
        broken = [
            f"The plugin {one.name}" for one in world.rulebook.all(PluginReport) if one.problems
        ]
        for which in broken or ["A plugin"] * bool(world.part(mistakes)):
            words = "<warning>{which} did not load whole.</> See <command>plugins</>."
            entered.actor.tell(words, which=which)
