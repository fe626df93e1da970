"""The figures that a CircleMUD player looks for in `score`."""

from mudserv.engine.content.terms import Stat
from mudserv.engine.world import Player, World
from mudserv.game.characters.body import age_of
from mudserv.game.characters.figures import sheet_entry
from mudserv.game.ruleset import formulas
from mudserv.rules.circle.characters import BARE_ARMOR_CLASS, MAX_MORTAL_ATTRIBUTE


@sheet_entry("armor_class")
def armor_class(world: World, player: Player) -> str:
    return f"{BARE_ARMOR_CLASS - formulas(world).rating(player, Stat.ARMOR)}/10"


@sheet_entry("exceptional_strength")
def exceptional_strength(world: World, player: Player) -> str | None:
    rating = formulas(world).rating
    percent = rating(player, Stat.STRENGTH_PERCENT)
    counts = percent and rating(player, Stat.STRENGTH) == MAX_MORTAL_ATTRIBUTE
    return f"{MAX_MORTAL_ATTRIBUTE}/{percent}" if counts else None


@sheet_entry("years", "Age")
def years(world: World, player: Player) -> int:
    return age_of(world, player)
