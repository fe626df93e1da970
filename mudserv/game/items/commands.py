"""Carrying things, and parting with them."""

from collections.abc import Iterable
from typing import Final

from mudserv.engine.content.terms import ItemFlag, ItemKind, Position
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import markup
from mudserv.engine.world import Character, Item, Refused
from mudserv.game.items import coins, handling, offerings
from mudserv.game.items.carrying import MAX_IN_ONE_PLACE
from mudserv.game.items.equipment_commands import remove
from mudserv.game.items.item_lines import item_list
from mudserv.game.targets import Selector, Sum, find, lying, not_here, parse_selector, reachable

command = commands_under("items")

_RESTING: Final = Position.RESTING
_CARRYING: Final = markup.line("You are carrying:")
_CARRYING_NOTHING: Final = markup.line("You are carrying nothing.")
_MAX_CONTAINERS: Final = 10


@command("inventory", aliases=("i",))
def inventory(turn: Turn) -> None:
    """List what you carry."""
    actor = turn.actor
    if actor.items and (lines := item_list(actor, actor.items)):
        actor.send(_CARRYING, *lines)
    else:
        actor.send(_CARRYING_NOTHING)


def _is_fixed(item: Item) -> bool:
    return ItemFlag.FIXED in item.proto.flags


def _loose(actor: Character, wanted: Selector, items: Iterable[Item]) -> list[Item]:
    """A bare `all` passes over the furniture."""
    return [item for item in wanted.select(actor, items) if wanted.words or not _is_fixed(item)]


def _containers(actor: Character, typed: str) -> list[Item]:
    holders = [item for item in reachable(actor) if handling.holds_things(item)]
    return parse_selector(typed).select(actor, holders)[:_MAX_CONTAINERS]


def _divide(actor: Character, typed: str) -> tuple[str, list[Item]]:
    """What to get, and from which containers: `long sword` is not a long from a sword."""
    what, divided, source = typed.lower().partition(" from ")
    if divided:
        if containers := _containers(actor, source):
            return what, containers
        if item := find(actor, source, reachable(actor)):
            return what, [item]
        raise not_here(source)
    words = typed.lower().split()[:8]
    if words[0] == "all" or not parse_selector(typed).select(actor, actor.room.items):
        for cut in range(1, len(words)):
            if containers := _containers(actor, " ".join(words[cut:])):
                return " ".join(words[:cut]), containers
    return typed, []


def _get_from(turn: Turn, wanted: Selector, container: Item) -> None:
    handling.check_open(container)
    if not (items := _loose(turn.actor, wanted, container.items)):
        words = "There is no '{name}' in {item}." if wanted.words else "{item} is empty."
        raise Refused(words, name=wanted.name, item=container)
    handling.take_all(turn.world, turn.actor, items)


def _get_from_each(turn: Turn, wanted: Selector, containers: list[Item]) -> None:
    """It goes through no more than one full container could hold."""
    allowance = MAX_IN_ONE_PLACE
    for container in containers:
        allowance -= len(container.items)
        if allowance < 0:
            turn.reply("There is too much here to go through at once. Try one at a time.")
            return
        try:
            _get_from(turn, wanted, container)
        except Refused as refusal:
            refusal.tell(turn.actor)


@command("get <what:text>", aliases=("g", "take"), position=_RESTING)
def get(turn: Turn, what: str) -> None:
    """Pick something up, or take it out of a container.

    <command>get rope</>, <command>get all</>, <command>get bread from bag</>,
    <command>get all corpse</>. See also <command>help targets</>.
    """
    actor = turn.actor
    if what.lower().startswith("off "):  # As in "take off coat".
        remove.handler(turn, parse_selector(what[4:].lstrip()))
        return
    name, containers = _divide(actor, what)
    wanted = parse_selector(name)
    if len(containers) == 1:
        _get_from(turn, wanted, containers[0])
    elif containers:
        _get_from_each(turn, wanted, containers)
    elif items := _loose(actor, wanted, lying(actor.room)):
        handling.take_all(turn.world, actor, items)
    else:
        words = "You see no '{name}' here." if wanted.words else "There is nothing here to take."
        raise Refused(words, name=wanted.name)


@command("loot [<corpse:text>]", position=_RESTING)
def loot(turn: Turn, corpse: str = "corpse") -> None:
    """Take all that the newest corpse holds. <command>autoloot</> does it after every kill."""
    get.handler(turn, f"all from {corpse}")


@command("drop <what:goods>", position=_RESTING)
def drop(turn: Turn, what: list[Item] | Sum) -> None:
    """Put something down: <command>drop rope</>, <command>drop 10 money</>.

    What is left lying rots in time.
    """
    if isinstance(what, Sum):
        coins.drop_coins(turn.world, turn.actor, *what)
    else:
        handling.drop_all(turn.world, turn.actor, what)


@command("put <what:goods> [in|into|on] <container:container>", aliases=("p",), position=_RESTING)
def put(turn: Turn, what: list[Item] | Sum, container: Item) -> None:
    """Put something in a container: <command>put all.gem in bag</>."""
    if isinstance(what, Sum):
        handling.put_coins(turn.world, turn.actor, what.amount, container, what.currency)
    else:
        others = [item for item in what if item is not container]
        handling.put_all(turn.world, turn.actor, others or what, container)


@command("give <what:goods> [to] <target:nearby>", position=_RESTING)
def give(turn: Turn, what: list[Item] | Sum, target: Character) -> None:
    """Hand something to someone here: <command>give rope ann</>, <command>give 10 money ann</>."""
    if isinstance(what, Sum):
        coins.give_coins(turn.world, turn.actor, what.amount, target, what.currency)
    else:
        handling.give_all(turn.world, turn.actor, what, target)


@command("sacrifice <what:selector>", position=_RESTING)
def sacrifice(turn: Turn, what: Selector) -> None:
    """Destroy a corpse or something else that lies here, for a little money."""
    actor = turn.actor
    loose = [
        item
        for item in lying(actor.room)
        if what.words or not _is_fixed(item) or item.proto.kind == ItemKind.CORPSE
    ]
    if not (items := what.select(actor, loose)):
        words = "You see no '{name}' on the ground." if what.words else "Nothing lies here."
        raise Refused(words, name=what.name)
    offerings.sacrifice(turn.world, actor, *items)


@command("junk <items:carried_items>", position=_RESTING, whole=True)
def junk(turn: Turn, items: list[Item]) -> None:
    """Destroy something that you carry, for a little money."""
    offerings.sacrifice(turn.world, turn.actor, *items)


@command("donate <items:carried_items>", position=_RESTING)
def donate(turn: Turn, items: list[Item]) -> None:
    """Send something to the donation room, where anyone may take it."""
    offerings.donate(turn.world, turn.actor, items)
