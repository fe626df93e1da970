"""The shape of `rom.toml`: the figures that only these rules have."""

from collections.abc import Iterator
from typing import Annotated, Final

from msgspec import Meta

from mudserv.engine.content.fields import Count, Positive, Record
from mudserv.engine.content.prototypes import Size
from mudserv.engine.content.terms import Stat
from mudserv.engine.world import Player, World
from mudserv.engine.world.rulebook import Rulebook
from mudserv.engine.world.tables import Mistake, Table, Tables, table_check
from mudserv.game.characters.origins import race_of
from mudserv.game.magic.book import ExtraSpell, abilities_in, skills, spells

MAX_ATTRIBUTE: Final = 25

ByAttribute = Annotated[
    tuple[int, ...], Meta(min_length=MAX_ATTRIBUTE + 1, max_length=MAX_ATTRIBUTE + 1)
]


class ClassFigures(Record, frozen=True, kw_only=True):
    thac0: tuple[int, int] = (20, -4)
    """At level 0 and at level 32."""
    health: tuple[Count, Count] = (8, 12)
    caster: bool = False
    weapon: str = "sword"
    basics: tuple[str, ...] = ()
    """The groups and skills that come free."""
    default: tuple[str, ...] = ()
    """What a character has unless they customize. With none, all that the class learns."""
    ratings: dict[str, Positive] = {}
    """What each skill or group costs. A higher rating is also slower to improve."""


class RaceFigures(Record, frozen=True, kw_only=True):
    points: Count = 0
    size: Size = "medium"
    top: dict[Stat, int] = {}
    """How high each attribute can be trained, where that is not 18."""
    prime_bonus: int = 2
    magic_bonus: int = 4
    """How far equipment and spells can raise an attribute above its top."""
    experience: dict[str, Positive] = {}
    """By class, the percent of the usual experience that a level takes."""


class Attributes(Record, frozen=True, kw_only=True):
    hitroll: ByAttribute
    damroll: ByAttribute
    carry: ByAttribute
    wield: ByAttribute
    learning: ByAttribute
    practices: ByAttribute
    armor: ByAttribute
    health: ByAttribute


class Figures(Record, frozen=True, kw_only=True):
    attributes: Attributes
    classes: dict[str, ClassFigures]
    races: dict[str, RaceFigures]
    groups: dict[str, tuple[str, ...]]
    slowness: dict[str, Positive]
    casting_weights: dict[str, dict[str, Positive]]


figures: Final = Table("rom", Figures)

_PLAIN_CLASS: Final = ClassFigures()
_PLAIN_RACE: Final = RaceFigures()


def class_figures(world: World, name: str) -> ClassFigures:
    return figures(world).classes.get(name, _PLAIN_CLASS)


def race_figures(world: World, player: Player) -> RaceFigures:
    return figures(world).races.get(race_of(world, player), _PLAIN_RACE)


@table_check
def check_groups(tables: Tables, rulebook: Rulebook) -> Iterator[Mistake]:
    table = tables[figures]
    known = {*abilities_in(tables, rulebook.all(ExtraSpell)), *table.groups}
    known |= tables.removed(spells) | tables.removed(skills) | tables.removed(figures, "groups")
    lists = {("groups", name): members for name, members in table.groups.items()}
    lists |= {
        ("classes", name): (*each.basics, *each.default, *each.ratings)
        for name, each in table.classes.items()
    }
    for path, names in lists.items():
        for name in (name for name in names if name not in known):
            yield Mistake(figures, path, f"no spell, skill or group is called {name!r}")
