"""Vacuum and radiation. A player has a timer only while one of them has work to do."""

from typing import ClassVar

from mudserv import api

OXYGEN = api.Stat("oxygen")
SEALED = api.Condition("sealed")
RADIATION = api.DamageType("radiation")

BEAT_SECONDS = 3
BREATH, CALM_BREATH, LEAK, REFILL = 4, 2, 34, 34
LOW_OXYGEN = 40
DOSE_A_BEAT = 20


class Dosimeter(api.Facet):
    key: ClassVar[str] = "hazards.dosimeter"

    dose: int = 0


def in_vacuum(character: api.Character) -> bool:
    return character.room.proto.terrain == "vacuum"


def in_the_heat(character: api.Character) -> bool:
    return "hot" in character.room.proto.flags


@api.timer("hazards")
def beat(world: api.World, player: api.Player, tag: str) -> None:
    breathe(world, player)
    if in_the_heat(player):
        irradiate(world, player)
    watch(world, player)


def watch(world: api.World, player: api.Player) -> None:
    short = api.level_of(player, OXYGEN) < player.stat(OXYGEN)
    idle = world.timers.remaining(beat, player) is None
    if idle and player.present and (short or in_vacuum(player) or in_the_heat(player)):
        world.timers.start(beat, player, BEAT_SECONDS)


@api.reaction(api.Arrived)
def on_arriving(world: api.World, arrived: api.Arrived) -> None:
    if isinstance(arrived.actor, api.Player):
        watch(world, arrived.actor)


@api.reaction(api.Entered)
def on_entering(world: api.World, entered: api.Entered) -> None:
    watch(world, entered.actor)


def breathe(world: api.World, player: api.Player) -> None:
    before = api.level_of(player, OXYGEN)
    if not in_vacuum(player):
        api.adjust(world, player, oxygen=REFILL)
    elif before == 0:
        player.tell("<harm>There is nothing to breathe.</>")
        api.damage(world, player, 10, api.DamageType("suffocation"))
    elif SEALED not in player.conditions:
        player.tell("<harm>The air is pulled out of you.</> <command>wear suit</>!")
        api.adjust(world, player, oxygen=-LEAK)
    else:
        calm = api.check_skill(world, player, "spacewalk")
        api.adjust(world, player, oxygen=-(CALM_BREATH if calm else BREATH))
        if api.level_of(player, OXYGEN) <= LOW_OXYGEN < before:
            player.tell("<warning>Your suit chimes: oxygen is low. Get back inside.</>")


def irradiate(world: api.World, player: api.Player) -> None:
    shielding = api.formulas(world).resistance(player, RADIATION)
    meter = player.facet(Dosimeter)
    meter.dose += DOSE_A_BEAT * (100 - shielding) // 100
    world.changed(player, api.topics.STATUS)
    words = "<dim>Your dosimeter ticks.</>" if shielding else "<harm>Your dosimeter shrieks.</>"
    player.tell(words)
    api.damage(world, player, 3 + meter.dose / 10, RADIATION)


@api.sheet_entry("dose")
def dose(world: api.World, player: api.Player) -> str:
    return f"{player.facet(Dosimeter).dose} mSv"


@api.moment_actions
def offer_decon(turn: api.Turn):
    if "clinic" in turn.actor.room.proto.flags:
        yield api.Action("Decon", "in the booth", "decon")


@api.command("decon", users=api.Rights.PLAYER, in_fight=False)
def decon(turn: api.Turn) -> None:
    """Have the infirmary clear your dose of radiation, and mend you while it is about it."""
    world, player = turn.world, turn.player
    if "clinic" not in player.room.proto.flags:
        raise api.Refused("That takes the booth in the infirmary.")
    player.facet(Dosimeter).dose = 0
    world.changed(player, api.topics.STATUS)
    api.restore(world, player)
    wording = api.Wording(
        actor="The booth does several things to you, all of them cold. You come out good as new.",
        others="{actor} steps into the booth, yelps, and steps out.",
    )
    api.act(wording, player)
