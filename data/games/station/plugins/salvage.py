"""Getting parts out of wreckage, and out of the machines that had to be stopped."""

from dataclasses import dataclass

from mudserv import api

WIRE = 114
ROUNDS = 1.5


@dataclass(frozen=True)
class Wreckage:
    item: int
    heap: str


wreckage = api.Table("salvage", dict[str, Wreckage])


@api.look(api.Room)
def point_out(world: api.World, viewer: api.Character, room: api.Room):
    if found := wreckage(world).get(str(room.id)):
        yield api.sentence("You could <command>salvage</> {heap}.", heap=found.heap)


@api.moment_actions
def offer_salvage(turn: api.Turn):
    if found := wreckage(turn.world).get(str(turn.actor.room.id)):
        yield api.Action("Salvage", found.heap, "salvage")


@api.command("salvage", position=api.Position.STANDING, in_fight=False)
def salvage(turn: api.Turn) -> None:
    """Pull something useful out of the wreckage here. You get better at it by trying."""
    world, actor = turn.world, turn.actor
    found = wreckage(world).get(str(actor.room.id))
    if found is None:
        raise api.Refused("Everything here is still in use.")
    part = world.catalog.items[found.item]
    if actor.load + part.weight > api.formulas(world).max_weight(actor):
        raise api.Refused("You can carry no more.")
    api.lag(world, actor, ROUNDS)
    if api.check_skill(world, actor, "salvage"):
        wording = api.Wording(
            actor="You work {item} free of {heap}.", others="{actor} works {item} free of {heap}."
        )
        api.act(wording, actor, item=api.spawn_item(world, part, actor), heap=found.heap)
    else:
        turn.reply("You get hold of something, and it comes apart in your hands. Try again.")


@api.reaction(api.Died)
def leave_scrap(world: api.World, died: api.Died) -> None:
    victim = died.victim
    if isinstance(victim, api.Mob) and "machine" in victim.proto.flags:
        if died.corpse.present:
            for item in list(died.corpse.items):
                world.move(item, died.room)
            world.destroy(died.corpse)
        api.spawn_item(world, world.catalog.items[WIRE], died.room)
        api.echo(died.room, "A length of copper wire springs out of the wreck.")


@api.formula("improvement")
def learn_by_doing(world: api.World, original, player, name: str, known: int, succeeded: bool):
    """This is all the advancement that there is, so it is quick, and failure teaches most."""
    if world.rng.randrange(100) < known:
        return 0
    return 1 if succeeded else 3
