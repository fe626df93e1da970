"""What a recipe needs, and the work of following it.

Nothing is used up until the work ends. The ingredients then go and the result comes in one turn,
so neither an interruption nor a crash can cost or copy anything.
"""

from collections import Counter
from collections.abc import Iterable
from typing import ClassVar, Final

from mudserv.engine.content.terms import ItemFlag
from mudserv.engine.content.zone import Recipe, Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import Spans, document, literal, markup
from mudserv.engine.world import Act, Event, Facet, Item, Player, Refused, World, act, timer
from mudserv.game.characters import skills
from mudserv.game.clients.listing import listed
from mudserv.game.items.bulk import Several
from mudserv.game.items.carrying import burden
from mudserv.game.magic.book import Book
from mudserv.game.rooms.sight import darkness
from mudserv.game.spawning import spawn_item
from mudserv.game.targets import reachable

_MADE: Final = Wording(actor="<good>You make {items}.</>", others="{actor} makes {items}.")
_BOTCHED: Final = Wording(others="{actor} botches a piece of work.")


class Job(Facet):
    """It means something only while its timer runs."""

    key: ClassVar[str] = "crafting"

    recipe: int = 0
    room: int = 0
    seconds_left: int = 0


@dataclass(slots=True)
class CraftBegun(Act):
    wording: ClassVar[Wording] = Wording(
        actor="You set to work on {product}.", others="{actor} sets to work on {product}."
    )

    recipe: Recipe
    product: Spans


@dataclass(slots=True)
class Crafted(Event):
    actor: Player
    recipe: Recipe
    items: list[Item]


def is_usable(world: World, recipe: Recipe) -> bool:
    return not recipe.draft and recipe.makes in world.catalog.items


def skill_of(world: World, recipe: Recipe) -> str:
    """The name under which its skill is learned, since a recipe may give an alias."""
    ability = world.part(Book).named(recipe.skill)
    return ability.name if ability else recipe.skill


def item_names(world: World, ids: Iterable[int]) -> list[Spans]:
    protos = world.catalog.items
    return [
        markup.spans(protos[each].name if each in protos else "something lost to the world")
        + literal(f" ({count})" if count > 1 else "")
        for each, count in Counter(ids).items()
    ]


def product_of(world: World, recipe: Recipe) -> Spans:
    return item_names(world, [recipe.makes or 0] * recipe.count)[0]


def _ingredients(player: Player, recipe: Recipe) -> tuple[list[Item], Counter[int]]:
    """Returns what would be used, and what is missing. Nothing worn, cursed or filled is used."""
    wanted, found = Counter(recipe.ingredients), []
    for item in player.items:
        if wanted[item.proto.id] and not item.items and ItemFlag.NO_DROP not in item.proto.flags:
            wanted[item.proto.id] -= 1
            found.append(item)
    return found, +wanted


def lacks(world: World, player: Player, recipe: Recipe) -> list[Spans]:
    """All that keeps them from following it here and now, as things that they need."""
    used, missing = _ingredients(player, recipe)
    at_hand = {item.proto.id for item in reachable(player) if item not in used}
    needs = item_names(world, [*missing.elements(), *(t for t in recipe.tools if t not in at_hand)])
    if recipe.rooms and player.room.id not in recipe.rooms:
        needs.append(literal("to be in ") + place_of(world, recipe))
    if skill := skill_of(world, recipe):
        known = skills.proficiency(world, player, skill)
        if known < max(1, recipe.proficiency):
            wanted = f"{skill} at {recipe.proficiency}%" if known else f"training in {skill}"
            needs.append(literal(wanted))
    return needs


def place_of(world: World, recipe: Recipe) -> Spans:
    rooms = filter(None, map(world.catalog.rooms.get, recipe.rooms))
    return markup.spans(" or ".join(dict.fromkeys(room.name for room in rooms)) or "another place")


def _check_ready(world: World, player: Player, recipe: Recipe) -> list[Item]:
    """Returns the ingredients."""
    if not player.can_see(player.room):
        raise Refused(darkness(player))
    if needs := lacks(world, player, recipe):
        raise Refused("For that you need {needs}.", needs=listed(needs))
    used, _ = _ingredients(player, recipe)
    made = world.catalog.items[recipe.makes or 0].weight * recipe.count
    gain = max(0, made - sum(item.weight for item in used))
    if burden(world, player, max(0, recipe.count - len(used)), gain):
        raise Refused("You could not carry what it makes.")
    return used


def begin(world: World, player: Player, recipe: Recipe) -> None:
    if world.timers.remaining(work_on, player) is not None:
        raise Refused("You are already at work. <command>craft stop</> gives it up.")
    _check_ready(world, player, recipe)
    begun = CraftBegun(player, recipe, product_of(world, recipe))
    world.propose(begun)
    job = player.facet(Job)
    job.recipe, job.room, job.seconds_left = recipe.id, player.room.id, recipe.seconds
    world.timers.start(work_on, player, 1)
    world.emit(begun)


def stop(world: World, player: Player) -> None:
    if world.timers.remaining(work_on, player) is None:
        raise Refused("You are not making anything.")
    world.timers.cancel(work_on, player)
    player.tell("You put the work aside.")


@timer("crafting step")
def work_on(world: World, player: Player, tag: str) -> None:
    """Checks each second that the worker is still at it, so that walking needs no hook."""
    job = player.facet(Job)
    job.seconds_left -= 1
    recipe = world.catalog.recipes.get(job.recipe)
    disturbed = player.room.id != job.room or player.opponent is not None or not player.awake
    if recipe is None or disturbed or not is_usable(world, recipe):
        player.tell("<warning>Your work is interrupted.</> Nothing is used up.")
    elif job.seconds_left > 0:
        world.timers.start(work_on, player, 1)
    else:
        try:
            _finish(world, player, recipe)
        except Refused as refusal:
            refusal.tell(player)


def _finish(world: World, player: Player, recipe: Recipe) -> None:
    used, skill = _check_ready(world, player, recipe), skill_of(world, recipe)
    succeeded = not skill or skills.check(world, player, skill)
    spoiled = Several(used).described("", player.senses) if used and recipe.spoils else ()
    for item in used if succeeded or recipe.spoils else ():
        world.destroy(item)
    if not succeeded:
        words = "You botch it, and spoil {spoiled}." if spoiled else "You botch it. Try again."
        player.tell(words, spoiled=spoiled)
        act(_BOTCHED, player)
        return
    proto = world.catalog.items[recipe.makes or 0]
    items = [spawn_item(world, proto, player) for _ in range(recipe.count)]
    act(_MADE, player, items=Several(items))
    player.send(*document(recipe.on_finish))
    world.emit(Crafted(player, recipe, items))
