"""Items and coins changing hands, and being used."""

from mudserv.engine.content.terms import ItemFlag, ItemKind, Language, TriggerType
from mudserv.engine.content.zone import Trigger
from mudserv.engine.world import Mob, Refused, World, reaction, veto
from mudserv.game.health.appetite import Ate, Drank
from mudserv.game.items.coins import DroppedCoins, GaveCoins, check_purse, new_pile
from mudserv.game.items.handling import Dropped, Gave, Stowed, Took
from mudserv.game.items.litter import Perished
from mudserv.game.items.wearing import TookOff, Wore
from mudserv.game.magic.events import Invoked
from mudserv.scripting.firing import always, fire, fire_first, heed, names_item
from mudserv.scripting.nearby import triggers_of


@veto(Took)
def get(world: World, taking: Took) -> None:
    heed(fire(world, taking.item, TriggerType.GET, actor=taking.actor))


@veto(Dropped)
def drop(world: World, dropping: Dropped) -> None:
    actor, item = dropping.actor, dropping.item
    heed(fire(world, item, TriggerType.DROP, actor=actor))
    if item.present:
        heed(fire(world, actor.room, TriggerType.DROP, actor=actor, object=item))


@veto(DroppedCoins)
def drop_coins(world: World, dropping: DroppedCoins) -> None:
    """The coins are still in the purse, so the script is shown only a likeness of them."""
    actor = dropping.actor
    if not triggers_of(world, actor.room, TriggerType.DROP):
        return
    likeness = new_pile(world, dropping.amount, world.void, dropping.currency)
    result = fire(world, actor.room, TriggerType.DROP, actor=actor, object=likeness)
    if not likeness.present:
        raise Refused
    world.destroy(likeness)
    heed(result)
    check_purse(world, actor, dropping.amount, dropping.currency)


@veto(Stowed)
def put(world: World, stowing: Stowed) -> None:
    heed(fire(world, stowing.item, TriggerType.DROP, actor=stowing.actor))


def _receive_triggers(world: World, mob: Mob, *, dg: bool) -> list[Trigger]:
    found = triggers_of(world, mob, TriggerType.RECEIVE)
    return [each for each in found if (each.language == Language.DG) == dg]


@veto(Gave)
def give(world: World, gift: Gave) -> None:
    heed(fire(world, gift.item, TriggerType.GIVE, actor=gift.actor, victim=gift.target))
    if isinstance(mob := gift.target, Mob) and gift.item.present:
        triggers = _receive_triggers(world, mob, dg=True)
        heed(fire_first(world, mob, triggers, actor=gift.actor, object=gift.item))


@reaction(Gave)
def receive(world: World, gift: Gave) -> None:
    """A MOBprogram runs once the mob has the item."""
    if isinstance(mob := gift.target, Mob):
        triggers = _receive_triggers(world, mob, dg=False)
        wanted = [each for each in triggers if names_item(each.argument, gift.item)]
        fire_first(world, mob, wanted, always, actor=gift.actor, object=gift.item)


@reaction(GaveCoins)
def bribe(world: World, gift: GaveCoins) -> None:
    if isinstance(mob := gift.target, Mob):
        triggers = triggers_of(world, mob, TriggerType.BRIBE)
        enough = [each for each in triggers if gift.amount >= each.number]
        fire_first(world, mob, enough, always, actor=gift.actor, amount=gift.amount)


@veto(Wore)
def wear(world: World, wearing: Wore) -> None:
    _use(world, wearing, TriggerType.WEAR)


@veto(TookOff)
def remove(world: World, removal: TookOff) -> None:
    _use(world, removal, TriggerType.REMOVE)


@veto(Ate)
def eat(world: World, meal: Ate) -> None:
    _use(world, meal, TriggerType.CONSUME, "eat")


@veto(Drank)
def drink(world: World, draught: Drank) -> None:
    _use(world, draught, TriggerType.CONSUME, "drink")


@veto(Invoked)
def quaff(world: World, use: Invoked) -> None:
    if use.item.proto.kind in (ItemKind.POTION, ItemKind.PILL):
        _use(world, use, TriggerType.CONSUME, "quaff")


def _use(
    world: World, use: Wore | TookOff | Ate | Drank | Invoked, kind: TriggerType, command: str = ""
) -> None:
    """tbaMUD rolls no dice for these, so many have 0 for their number."""
    if triggers := triggers_of(world, use.item, kind):
        heed(fire_first(world, use.item, triggers, always, actor=use.actor, command=command))


@veto(Perished)
def time_is_up(world: World, perished: Perished) -> None:
    """A timer trigger decides what becomes of its item, and `otimer` alone destroys nothing."""
    item = perished.item
    triggers = triggers_of(world, item, TriggerType.TIMER)
    fire_first(world, item, triggers, always)
    if triggers or not item.proto.lifetime_hours or ItemFlag.ENDURING in item.proto.flags:
        raise Refused
