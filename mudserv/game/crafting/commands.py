"""Listing recipes, and following one."""

from collections.abc import Iterable, Iterator
from typing import Final

from mudserv.engine.content.terms import Position
from mudserv.engine.content.zone import Recipe
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import Line, Spans, literal, markup, sentence, with_actions
from mudserv.engine.world import STAFF, Item, Refused, Rights, World
from mudserv.game.clients.actions import Action, thing_actions
from mudserv.game.clients.listing import listed
from mudserv.game.crafting import work
from mudserv.game.derived import derived
from mudserv.game.targets import handle, names, parse_selector

command = commands_under("crafting")

_MAX_LISTED: Final = 100


class _Index:
    def __init__(self, world: World) -> None:
        self.usable: list[tuple[Recipe, bool]] = []
        """Each with whether its zone is closed."""
        self.using: dict[int, list[tuple[Recipe, bool]]] = {}
        for zone in world.catalog.outlines.values():
            for recipe in zone.recipes:
                if work.is_usable(world, recipe):
                    self.usable.append((recipe, zone.closed))
                    for item in {*recipe.ingredients, *recipe.tools}:
                        self.using.setdefault(item, []).append((recipe, zone.closed))


def _open_to(turn: Turn, among: Iterable[tuple[Recipe, bool]]) -> list[Recipe]:
    return [recipe for recipe, closed in among if not closed or turn.rights & STAFF]


def _named(turn: Turn, typed: str) -> list[Recipe]:
    """By words of its own name or of what it makes. Those named in full come first."""
    world, wanted = turn.world, parse_selector(typed)
    recipes = _open_to(turn, derived(world, _Index).usable)
    if wanted.id is not None:
        return [each for each in recipes if each.id == wanted.id]
    words = {
        each.id: f"{markup.strip(each.name)} {world.catalog.items[each.makes or 0].keywords}"
        for each in recipes
    }
    found = [each for each in recipes if names(words[each.id], typed)]
    return [each for each in found if wanted.spells_out(words[each.id])] or found


def _crafting(recipe: Recipe) -> str:
    return f"craft {handle(markup.strip(recipe.name))}#{recipe.id}"


def _line(turn: Turn, recipe: Recipe) -> Line:
    world = turn.world
    parts: list[Spans] = []
    for label, ids in (("from ", recipe.ingredients), ("with ", recipe.tools)):
        if ids:
            parts.append(literal(label) + listed(work.item_names(world, ids)))
    if recipe.rooms:
        parts.append(literal("in ") + work.place_of(world, recipe))
    if recipe.skill:
        least = f" at {recipe.proficiency}%" if recipe.proficiency else ""
        parts.append(literal(f"by {work.skill_of(world, recipe)}{least}"))
    return sentence(
        "{name}: {product}{how}.<good>{ready}</>",
        name=with_actions(markup.spans(f"<title>{recipe.name}"), _crafting(recipe)),
        product=work.product_of(world, recipe),
        how=tuple(span for part in parts for span in (*literal(", "), *part)),
        ready="" if work.lacks(world, turn.player, recipe) else " Ready.",
    )


@command("recipes [<what:text>]", users=Rights.PLAYER)
def recipes(turn: Turn, what: str = "") -> None:
    """List what can be made and what each needs, or only those of some name."""
    found = _named(turn, what)
    if not found:
        raise Refused("There is no recipe for that." if what else "There are no recipes.")
    lines = [_line(turn, each) for each in found[:_MAX_LISTED]]
    if found[_MAX_LISTED:]:
        lines.append(sentence("There are more. Give a word of the name."))
    turn.page(lines)


@command("craft [<what:text>]", users=Rights.PLAYER, position=Position.RESTING, in_fight=False)
def craft(turn: Turn, what: str = "") -> None:
    """Make something from what you carry. <command>recipes</> lists what can be made.

    It takes a while. To leave, fight, sleep or <command>craft stop</> uses nothing up.
    """
    world, player = turn.world, turn.player
    if what.lower() == "stop":
        return work.stop(world, player)
    found = _named(turn, what)
    if not (what and found):
        return recipes.handler(turn, what)
    choices = [each for each in found[:_MAX_LISTED] if not work.lacks(world, player, each)] or found
    if len({each.makes for each in choices}) > 1:
        return turn.page([sentence("Which?"), *[_line(turn, e) for e in choices[:_MAX_LISTED]]])
    return work.begin(world, player, choices[0])


@thing_actions(Item, "craft")
def crafting(turn: Turn, item: Item) -> Iterator[Action]:
    using = derived(turn.world, _Index).using.get(item.proto.id, [])
    for recipe in _open_to(turn, using[:_MAX_LISTED]):
        yield Action("Craft", markup.strip(recipe.name), _crafting(recipe))
