"""What the parts of the standard rule set share."""

from mudserv.engine.world import World
from mudserv.game.everyday import everyday
from mudserv.game.tuning import tuning


class Formulas:
    def __init__(self, world: World) -> None:
        self.world = world
        self.terms = world.terms
        self.tuning = tuning(world)
        self.everyday = everyday(world)
