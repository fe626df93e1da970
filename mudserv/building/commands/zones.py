"""Who may build where, and when players may come in."""

from mudserv.building.edits.plans import Plan, apply_plan
from mudserv.building.edits.validation import validated
from mudserv.building.model.entries import header_of
from mudserv.building.model.entry_lookup import zone_named
from mudserv.engine.content.zone import Zone
from mudserv.engine.dispatch import Turn, commands_under, resolver
from mudserv.engine.world import Mob, Refused, Rights, World, veto
from mudserv.game.movement.moving import Departed
from mudserv.game.staff.grants import set_zones, zones_of

command = commands_under("zones")


@resolver()
def any_zone(turn: Turn, typed: str) -> Zone:
    return zone_named(turn, typed)


@resolver()
def assignee(turn: Turn, typed: str) -> str:
    if name := turn.world.roster.get(typed.lower()):
        return name
    raise Refused("There is no character called '{typed}'.", typed=typed[:40])


@command("assign <name:assignee> [<zone:any_zone>]", users=Rights.ADMIN)
def assign(turn: Turn, name: str, zone: Zone | None = None) -> None:
    """Let a builder edit a zone. Without a zone, list theirs."""
    if zone is not None:
        set_zones(turn.world, name, {*zones_of(turn.world, name), zone.id})
        if builder := turn.world.players.get(name.lower()):
            builder.tell("Zone {zone} has been assigned to you.", zone=zone.id)
    _tell_zones(turn, name)


@command("unassign <name:assignee> <zone:number>", users=Rights.ADMIN)
def unassign(turn: Turn, name: str, zone: int) -> None:
    """Take a zone away from a builder."""
    set_zones(turn.world, name, set(zones_of(turn.world, name)) - {zone})
    _tell_zones(turn, name)


def _tell_zones(turn: Turn, name: str) -> None:
    zones = ", ".join(map(str, zones_of(turn.world, name)))
    turn.reply("Zones assigned to {name}: {zones}.", name=name, zones=zones or "none")


def _set_closed(turn: Turn, zone: Zone | None, *, closed: bool) -> None:
    address = header_of((zone or zone_named(turn, "")).id)
    plan = Plan(turn.world, f"{'closed' if closed else 'opened'} {address}")
    plan.put(address, {**plan.need(address), "closed": closed})
    apply_plan(turn, validated(turn, plan))


@command("zopen [<zone:any_zone>]", users=Rights.ADMIN)
def zopen(turn: Turn, zone: Zone | None = None) -> None:
    """Let players into a zone."""
    _set_closed(turn, zone, closed=False)


@command("zclose [<zone:any_zone>]", users=Rights.ADMIN)
def zclose(turn: Turn, zone: Zone | None = None) -> None:
    """Keep players out of a zone. Those who are inside may stay until they leave."""
    _set_closed(turn, zone, closed=True)


@veto(Departed)
def keep_mobs_in_closed_zones(world: World, departure: Departed) -> None:
    zone = departure.origin.zone
    if zone.proto.closed and departure.destination.zone is not zone:
        mob = departure.actor
        if isinstance(mob, Mob) and mob.home.zone is zone:
            raise Refused("You must stay until this zone is open.")
