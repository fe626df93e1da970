"""What sets off the programs of SMAUG's and ROM's items and rooms, which run after the deed."""

from mudserv.engine.content.terms import Language, TriggerType
from mudserv.engine.world import Character, Item, Player, Room, World, reaction
from mudserv.game.fights.events import Died
from mudserv.game.items.handling import Dropped, Examined, Took
from mudserv.game.items.wearing import TookOff, Wore
from mudserv.scripting.finding import unnoticed
from mudserv.scripting.firing import fire, fire_first, names_item
from mudserv.scripting.nearby import triggers_of


def fire_afterward(world: World, owner: Item | Room, kind: TriggerType, actor: Character) -> None:
    if triggers := triggers_of(world, owner, kind):
        if kind == TriggerType.ENTER and not isinstance(actor, Player):
            triggers = [each for each in triggers if each.language != Language.ROM_MOBPROG]
        thing = owner if isinstance(owner, Item) else None
        fire_first(world, owner, triggers, afterward=True, actor=actor, object=thing)


@reaction(Took)
def taken(world: World, taking: Took) -> None:
    fire_afterward(world, taking.item, TriggerType.GET, taking.actor)


@reaction(Dropped)
def dropped(world: World, dropping: Dropped) -> None:
    actor, item = dropping.actor, dropping.item
    fire_afterward(world, item, TriggerType.DROP, actor)
    if triggers := triggers_of(world, actor.room, TriggerType.DROP):
        wanted = [each for each in triggers if names_item(each.argument, item)]
        fire_first(world, actor.room, wanted, afterward=True, actor=actor, object=item)


@reaction(Wore)
def worn(world: World, wearing: Wore) -> None:
    fire_afterward(world, wearing.item, TriggerType.WEAR, wearing.actor)


@reaction(TookOff)
def removed(world: World, removal: TookOff) -> None:
    fire_afterward(world, removal.item, TriggerType.REMOVE, removal.actor)


@reaction(Examined)
def examined(world: World, looking: Examined) -> None:
    if not unnoticed(looking.actor):
        fire(world, looking.item, TriggerType.EXAMINE, actor=looking.actor, object=looking.item)


@reaction(Died)
def died_here(world: World, died: Died) -> None:
    actor = died.victim if isinstance(died.victim, Player) else died.killer
    fire(world, died.room, TriggerType.DEATH, actor=actor, object=died.corpse)
