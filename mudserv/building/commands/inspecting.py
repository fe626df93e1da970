"""Looking closely at one thing or one zone. Any builder may look at any zone."""

from collections import Counter
from collections.abc import Iterable, Iterator

from mudserv.building.commands.editors import show
from mudserv.building.model.describing import MAX_ROWS, root_of, sheet
from mudserv.building.model.entries import Address, locate
from mudserv.building.model.entry_lookup import entry, is_number, zone_named
from mudserv.building.model.zone_lint import lint_zone
from mudserv.engine.content.terms import Stat
from mudserv.engine.content.toml_writing import plain
from mudserv.engine.content.zone import Zone
from mudserv.engine.dispatch import REST, Turn, commands_under, resolver
from mudserv.engine.text import Line, markup, sentence
from mudserv.engine.world import Character, Item, Mob, Player, Refused, Rights, Room
from mudserv.engine.world.turns import LongJobs
from mudserv.game.clients.listing import counted
from mudserv.game.scripts import Scripts
from mudserv.game.targets import find, find_nearby, reachable

command = commands_under("inspecting")


@command("vstat <entry:entry>", users=Rights.BUILDER)
def vstat(turn: Turn, entry: Address) -> None:
    """Show a prototype: <command>vstat mob 301</>. Also obj, room, shop, quest and so on."""
    show(turn, entry)


@resolver(max_words=REST)
def inspected(turn: Turn, typed: str) -> Character | Item | Room | Address:
    actor, world = turn.actor, turn.world
    word, _, rest = typed.lower().partition(" ")
    if word in ("room", "zone") or is_number(rest):
        address: Address = entry.resolve(turn, typed)
        return world.rooms[int(address.id)] if address.kind == "room" else address
    name = rest if rest and word in ("mob", "obj", "item", "player", "char") else typed
    found: Character | Item | None = None
    if word not in ("obj", "item"):
        player = world.players.get(name.lower())
        found = find_nearby(actor, name) or (
            player if player and player.known_to(actor.senses) else None
        )
    if found := found or find(actor, name, reachable(actor)):
        return found
    raise Refused("You see no '{name}'.", name=name[:40])


@command("stat [<what:inspected>]", users=Rights.BUILDER)
def stat(turn: Turn, what: Character | Item | Room | Address | None = None) -> None:
    """Show a mob, item, player or room as it is now; without a name, this room."""
    what = what or turn.actor.room
    if isinstance(what, Address):
        show(turn, what)
        return
    facts = (_facts(what) | {"Holds": _named(what.items)}).items()
    lines = [sentence("<title>{what}</>", what=what)]
    lines += [
        sentence("<dim>{name}:</> {fact}", name=name, fact=fact) for name, fact in facts if fact
    ]
    turn.page([*lines, *turn.world.port(Scripts).stat(what), *_prototype(turn, what)])


def _facts(what: Character | Item | Room) -> dict[str, str]:
    if isinstance(what, Room):
        doors = (f"{d} {way.door.state}" for d, way in what.exits.items() if way.door)
        return {
            "Zone": f"{what.zone.id}, {markup.strip(what.zone.proto.name)}",
            "Light": "dark" if what.dark else "lit",
            "Doors": ", ".join(doors),
            "Mobs": _named(what.mobs),
        }
    if isinstance(what, Item):
        owned = ", once owned by a player" if what.durable else ""
        return {
            "Copy": f"{what.id}, in room {what.room.id}{owned}",
            "Differs in": ", ".join(what.overrides or ()),
        }
    points = {Stat.HEALTH: what.health, Stat.MANA: what.mana, Stat.MOVES: what.moves}
    facts = {}
    if isinstance(what, Player):
        facts["Player"] = f"{what.class_name}, {what.role}, {what.experience:,} experience"
    return facts | {
        "State": f"level {what.level}, {what.position} in room {what.room.id}",
        "Points": ", ".join(f"{now}/{what.stat(k)} {k}" for k, now in points.items()),
        "Stats": ", ".join(f"{k} {n}" for k, n in what.stats.items() if k not in points),
        "Gold": f"{what.gold:,}",
        "Alignment": str(what.alignment),
        "Affects": ", ".join([*what.affects, *sorted(what.conditions)]),
        "Fighting": what.opponent.name if what.opponent else "",
        "Following": what.leader.name if what.leader else "",
        "Wears": _named(what.worn),
    }


def _named(things: Iterable[Mob] | Iterable[Item]) -> str:
    copies = Counter(f"{thing.name} ({thing.proto.id})" for thing in things)
    return ", ".join(f"{count} x {name}" if count > 1 else name for name, count in copies.items())


def _prototype(turn: Turn, what: Character | Item | Room) -> list[Line]:
    if not isinstance(what, Mob | Item | Room):
        return []
    kind, catalog = type(what).__name__.lower(), turn.world.catalog
    if (address := locate(catalog, kind, what.proto.id)) is None:
        return []
    heading = sentence("<dim>Made from {entry}:</>", entry=str(address))
    return [heading, *sheet(catalog, address, root_of(kind, plain(what.proto)))]


@command("zcheck [<zone:any_zone>]", users=Rights.BUILDER)
def zcheck(turn: Turn, zone: Zone | None = None) -> None:
    """Look over this zone, or another, for what is broken or unfinished."""
    checked = zone or zone_named(turn, "")

    def steps() -> Iterator[None]:
        lines = []
        for findings in lint_zone(turn.world, checked):
            lines += [sentence("{text}.", text=text[0].upper() + text[1:]) for text in findings]
            yield
        found = counted(len(lines), "thing") + " to look at" if lines else "nothing is amiss"
        summary = sentence("Zone {zone}: {found}.", zone=checked.id, found=found)
        turn.page([summary, *lines[:MAX_ROWS]])

    turn.world.port(LongJobs).run_in_slices(steps())
