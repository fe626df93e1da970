"""What staff are told of plugins."""

from dataclasses import dataclass

from mudserv.engine.world import Rights, World, reaction
from mudserv.engine.world.rulebook import Declaration
from mudserv.game.characters.presence import Entered


@dataclass(frozen=True, slots=True)
class PluginReport(Declaration):
    name: str
    admitted: int
    problems: tuple[str, ...]


@reaction(Entered)
def warn_of_broken_plugins(world: World, entered: Entered) -> None:
    if entered.actor.rights & Rights.ADMIN:
        for report in world.rulebook.all(PluginReport):
            if report.problems:
                words = "<warning>The plugin {name} did not load whole.</> See <command>plugins</>."
                entered.actor.tell(words, name=report.name)
