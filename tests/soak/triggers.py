"""Runs each trigger of a world twice: as written, and with its branches and waits struck out."""

import re

from msgspec.structs import replace

from mudserv.engine.content.terms import Owner
from mudserv.game.characters import vitals
from mudserv.game.fights.engagement import withdraw
from mudserv.game.spawning import spawn_item, spawn_mob
from mudserv.scripting import machine, state
from mudserv.scripting.expansion import FIELDS
from mudserv.scripting.fields.builtins import BUILT_IN
from mudserv.scripting.fields.text import TEXT_FIELDS
from mudserv.scripting.finding import reference
from mudserv.scripting.language.values import inert
from tests.support.stage import ScriptedGame

_BRANCHING = re.compile(
    r"^[ \t]*(if|else|end|while|done|switch|case|default|break|halt|wait|return|or |and ).*",
    re.IGNORECASE | re.MULTILINE,
)
MAX_RESUMES = 300


def soak(source):
    game = ScriptedGame(source)
    world = game.world
    seat = game.join("Ann")
    users = {
        (kind, each): proto
        for kind, table in zip(Owner, ("mobs", "items", "rooms"), strict=True)
        for proto in getattr(world.catalog, table).values()
        for each in proto.triggers
    }
    game.fired = 0
    for trigger in list(world.catalog.triggers.values()):
        straight = replace(trigger, script=_BRANCHING.sub("", trigger.script))
        for version in (straight, trigger):
            world.catalog.triggers[trigger.id] = version
            if seat.closed:  # A script has made her quit.
                seat = game.join(f"Ann{'n' * (1 + len(world.roster))}")
            _fire(game, seat.player, version, users.get((trigger.owner, trigger.id)))
            seat.read()
        game.fired += 1
    return game


def _fire(game, player, trigger, proto):
    world, made = game.world, {}

    def prepare():
        withdraw(world, player)
        vitals.restore(world, player)
        for item in [*player.items, *player.worn]:
            world.destroy(item)
        any_item, any_mob = (
            next(iter(t.values())) for t in (world.catalog.items, world.catalog.mobs)
        )
        room = (
            world.rooms[proto.id]
            if proto and trigger.owner == Owner.ROOM
            else _home(world, trigger)
        )
        world.place(player, room)
        made["item"] = spawn_item(world, any_item, player)
        if trigger.owner == Owner.MOB:
            made["owner"] = spawn_mob(world, proto or any_mob, room)
        elif trigger.owner == Owner.ITEM:
            made["owner"] = spawn_item(world, proto or any_item, player)
        else:
            made["owner"] = room
        state.attach(world, made["owner"], trigger.id)

    game.turn(prepare)
    owner, words = made["owner"], inert(trigger.argument or "hello")
    given = dict.fromkeys(("actor", "victim"), reference(player)) | {
        "object": reference(made["item"]),
        "cmd": words,
        "arg": inert("ann"),
        "speech": words,
        "direction": "north",
        "amount": "100",
    }
    game.turn(machine.start, world, owner, trigger, given)
    for _ in range(MAX_RESUMES):
        if not (owner.present and machine.is_busy(world, owner, trigger)):
            break
        world.timers.cancel(machine.resume, owner, str(trigger.id))
        game.turn(machine.resume.handler, world, owner, str(trigger.id))


def _home(world, trigger):
    """Some room of its zone."""
    zone = next(
        zone
        for zone in world.catalog.zones.values()
        if any(t.id == trigger.id for t in zone.triggers)
    )
    return (
        world.rooms[zone.rooms[trigger.id % len(zone.rooms)].id] if zone.rooms else world.start_room
    )


def unknown_fields(triggers):
    """Those that are not built in, and that no script ever stores as a variable."""
    text = "\n".join(
        line
        for trigger in triggers
        for line in trigger.script.lower().splitlines()
        if not line.lstrip().startswith("*")
    )
    stored = set(re.findall(r"^\s*(?:remote|global) +(\S+)", text, re.MULTILINE))
    known = {*TEXT_FIELDS, *stored}.union(*FIELDS.values())
    used = set()
    for name, fields in re.findall(r"%(\w+)((?:\.\w+(?:\([^()]*\))?)+)%", text):
        chain = re.sub(r"\([^()]*\)", "", fields).split(".")[1:]
        used.update(chain[name in BUILT_IN :])
    return used - known
