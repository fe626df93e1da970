"""Trying scripts out on one mob, item or room, and letting them off the leash."""

from mudserv.building.commands.inspecting import inspected
from mudserv.building.model.entries import Address, locate
from mudserv.building.model.entry_lookup import is_number, numbered
from mudserv.engine.dispatch import Turn, commands_under, resolver
from mudserv.engine.text import sentence
from mudserv.engine.world import Character, Item, Mob, Refused, Rights, Room
from mudserv.game.scripts import Scripted, Scripts
from mudserv.game.staff.grants import Leash, check_may_build
from mudserv.game.targets import PHRASE

command = commands_under("triggers")

Thing = Character | Item | Room


@resolver(max_words=PHRASE)
def script_holder(turn: Turn, typed: str) -> Thing:
    thing: Thing | Address = inspected.resolve(turn, typed)
    if isinstance(thing, Address):
        raise Refused("Name a mob or item that is here, or a room.")
    return thing


@resolver(max_words=PHRASE)
def own_holder(turn: Turn, typed: str) -> Thing:
    """For a builder: made from a prototype of theirs, and inside a zone of theirs."""
    thing: Thing = script_holder.resolve(turn, typed)
    if not turn.rights & Rights.ADMIN:
        if not isinstance(thing, Mob | Item | Room):
            raise Refused("Only an admin may do that to a player.")
        made_from = locate(turn.world.catalog, type(thing).__name__.lower(), thing.proto.id)
        check_may_build(turn, (thing if isinstance(thing, Room) else thing.room).zone.id)
        check_may_build(turn, made_from.part if made_from else -1)
    return thing


@resolver()
def own_trigger(turn: Turn, typed: str) -> int:
    if not is_number(typed):
        raise Refused("'{typed}' is not a trigger's number.", typed=typed[:40])
    check_may_build(turn, numbered(turn, "trigger", int(typed)).part)
    return int(typed)


@resolver()
def variable_name(turn: Turn, typed: str) -> str:
    if is_number(typed):  # It would be the second half of `room 301`.
        raise Refused("Name the variable.")
    return typed


def _scripted(thing: Thing) -> Scripted:
    if not isinstance(thing, Mob | Item | Room):
        raise Refused("A player cannot have triggers.")
    return thing


@command("attach <trigger:own_trigger> [to] <thing:own_holder>", users=Rights.BUILDER)
def attach(turn: Turn, trigger: int, thing: Thing) -> None:
    """Try a trigger on one mob, item or room. To make it last, add it to the prototype's."""
    turn.world.port(Scripts).attach(_scripted(thing), trigger)
    turn.reply("Trigger {trigger} is attached to {thing}.", trigger=trigger, thing=thing)


@command("detach [<trigger:number>] [from] <thing:own_holder>", users=Rights.BUILDER)
def detach(turn: Turn, thing: Thing, trigger: int | None = None) -> None:
    """Take a trigger off one mob, item or room; without a number, all and its variables too."""
    turn.world.port(Scripts).detach(_scripted(thing), trigger)
    turn.reply("Detached from {thing}.", thing=thing)


@command("tstat <thing:script_holder>", users=Rights.BUILDER)
def tstat(turn: Turn, thing: Thing) -> None:
    """Show the triggers and variables of a mob, item, player or room, and where each is waiting."""
    turn.page(turn.world.port(Scripts).stat(thing) or [sentence("It has no scripts.")])


@command("tset <thing:own_holder> <name:variable_name> [<value:text>]", users=Rights.BUILDER)
def tset(turn: Turn, thing: Thing, name: str, value: str | None = None) -> None:
    """Set a script variable, or without a value delete it."""
    turn.world.port(Scripts).set_variable(thing, name, value)
    turn.reply("{name} is {state}.", name=name, state="deleted" if value is None else "set")


@command("trust <trigger:own_trigger>", users=Rights.ADMIN, whole=True)
def trust(turn: Turn, trigger: int) -> None:
    """Let a builder's trigger reach outside their zones, until a builder next changes it."""
    turn.world.records.delete(Leash, str(trigger))
    turn.reply("Trigger {trigger} may now reach anywhere.", trigger=trigger)
