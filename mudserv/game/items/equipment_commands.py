"""What you wear, wield and hold."""

from typing import Final

from mudserv.engine.content.terms import ItemKind, Position, Slot
from mudserv.engine.dispatch import Dispatcher, Turn, commands_under
from mudserv.engine.text import markup
from mudserv.engine.world import Character, Item, Refused, World
from mudserv.game.clients.listing import table
from mudserv.game.items import wearing
from mudserv.game.items.equipment_lines import merit, worn_rows
from mudserv.game.targets import Selector, find, parse_selector, select_carried

command = commands_under("equipment")

_RESTING: Final = Position.RESTING


@command("equipment", aliases=("eq",))
def equipment(turn: Turn) -> None:
    """List what you wear, wield and hold."""
    lines = table(turn, ("", ""), worn_rows(turn.world, turn.actor, turn.actor))
    turn.actor.send(markup.line("You are using:" if lines else "You are using nothing."), *lines)


def _name_and_slot(world: World, wearer: Character, typed: str) -> tuple[str, Slot | None]:
    """`scarf on head` names a place. `round shield` does not, if they carry one."""
    name, _, last = typed.lower().rpartition(" ")
    if name and last in world.terms.slots and not find(wearer, typed, wearer.items):
        return name.removesuffix(" on"), Slot(last)
    return typed, None


@command("wear <what:text>", aliases=("wea",), position=_RESTING)
def wear(turn: Turn, what: str) -> None:
    """Put something on, in place of whatever is there.

    <command>wear all</> fills every free place. For a thing that goes in several, name one:
    <command>wear scarf on head</>.
    """
    name, slot = _name_and_slot(turn.world, turn.actor, what)
    wanted = parse_selector(name)
    wearable = (item for item in turn.actor.items if wearing.slots_for(item))
    items = wanted.select(turn.actor, wearable)
    if not items and wanted.words and (worn := wanted.select(turn.actor, turn.actor.worn)):
        raise Refused("You are already using {item}.", item=worn[0])
    items = items or select_carried(turn.actor, wanted)
    if wanted.count == 1:
        wearing.wear(turn.world, turn.actor, items[0], slot)
    else:
        wearing.wear_all(turn.world, turn.actor, items)


@command("wield <item:carried>", aliases=("wi",), position=_RESTING)
def wield(turn: Turn, item: Item) -> None:
    """Take up a weapon."""
    wearing.wear(turn.world, turn.actor, item, Slot.WIELD)


@command("hold <item:carried>", aliases=("ho", "grab"), position=_RESTING)
def hold(turn: Turn, item: Item) -> None:
    """Hold something in your hand, such as a light."""
    slot = Slot.LIGHT if item.proto.kind == ItemKind.LIGHT else Slot.HOLD
    wearing.wear(turn.world, turn.actor, item, slot)


@command("remove <what:selector>", aliases=("rem", "unwield", "unequip"), position=_RESTING)
def remove(turn: Turn, what: Selector) -> None:
    """Take off something that you are using. With a number, take down a message from a board."""
    if items := what.select(turn.actor, turn.actor.worn):
        wearing.take_off(turn.world, turn.actor, *items)
    elif what.name.isdecimal():
        turn.world.part(Dispatcher).perform(turn.actor, f"board remove {what.name}", turn.rights)
    else:
        words = "You are not using '{name}'." if what.words else "You are not using anything."
        raise Refused(words, name=what.name)


@command(
    "compare <first:carried> [to|with] [<second:within_reach>]",
    aliases=("comp",),
    position=_RESTING,
)
def compare(turn: Turn, first: Item, second: Item | None = None) -> None:
    """Weigh a weapon or a piece of armor against another, or against the one that you use."""
    slots = set(wearing.slots_for(first)[:1])
    second = second or next((worn for worn in turn.actor.worn if worn.slot in slots), None)
    if second is None:
        raise Refused("You are using nothing like {item}.", item=first)
    if not slots or bool(first.proto.weapon) != bool(second.proto.weapon):
        raise Refused("They are too unlike to compare.")
    ahead = merit(first) - merit(second)
    verdict = "better than" if ahead > 0 else "worse than" if ahead < 0 else "as good as"
    turn.reply("{first} looks {verdict} {second}.", first=first, verdict=verdict, second=second)
