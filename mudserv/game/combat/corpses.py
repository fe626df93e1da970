"""What the dead leave behind.

A player's corpse is stored with all that it holds. Nobody else may take from it, and when its
time is up the contents go back to their owner, at once or at their next login.
"""

from collections.abc import Iterable
from typing import ClassVar, Final

from mudserv.engine.content.prototypes import Container
from mudserv.engine.content.terms import ItemFlag, ItemKind
from mudserv.engine.text import markup
from mudserv.engine.world import (
    Character,
    CharacterRemoved,
    CharacterRenamed,
    Facet,
    Item,
    Mob,
    Player,
    Refused,
    Room,
    World,
    echo,
    reaction,
    timer,
    veto,
)
from mudserv.engine.world.world import MADE_IN_PLAY, MAX_GOLD, NO_ID
from mudserv.game.characters.presence import Entered
from mudserv.game.characters.pvp import answerable, theft_allowed
from mudserv.game.items.coins import pile_coins
from mudserv.game.items.handling import Conveyed, Took
from mudserv.game.items.litter import belongs_to_players, leave_lying
from mudserv.game.tuning import tuning

_MOB_FLAGS: Final = frozenset({ItemFlag.FIXED})
# It glows, or it could not be found in the dark by one whose light is inside it.
_PLAYER_FLAGS: Final = _MOB_FLAGS | {ItemFlag.NO_PURGE, ItemFlag.NO_SACRIFICE, ItemFlag.GLOWING}
_TAKES_NOTHING: Final = Container(capacity=0)


class Remains(Facet):
    key: ClassVar[str] = "remains"

    owner: str = ""
    """In lower case."""
    overdue: bool = False
    """Its time ran out while its owner was away."""


def owner_of(item: Item) -> str | None:
    """Whose corpse it is, if it is a player's."""
    return item.facet(Remains).owner if item.has(Remains) else None


class Graves:
    """Players' corpses, by owner."""

    def __init__(self, world: World) -> None:
        self._by_owner: dict[str, list[Item]] = {}
        for item in world.items_of[NO_ID]:
            if owner := owner_of(item):
                self._by_owner.setdefault(owner, []).append(item)

    def add(self, corpse: Item, owner: str) -> None:
        self._by_owner[owner] = [*self.of(owner), corpse]
        corpse.facet(Remains).owner = owner

    def of(self, name: str) -> list[Item]:
        return [each for each in self._by_owner.get(name.lower(), ()) if each.present]

    def take(self, name: str) -> list[Item]:
        """As `of`, but the name is then forgotten."""
        return [each for each in self._by_owner.pop(name.lower(), ()) if each.present]

    def destroy(self, world: World, corpse: Item) -> None:
        owner = corpse.facet(Remains).owner
        world.destroy(corpse)
        if others := self.take(owner):
            self._by_owner[owner] = others


def make_corpse(world: World, victim: Character, room: Room) -> Item:
    """Move all that they have into a new corpse."""
    name = victim.proto.name if isinstance(victim, Mob) else markup.escape(victim.name)
    corpse = world.create(
        MADE_IN_PLAY,
        room,
        name=f"the corpse of {name}",
        keywords=f"corpse {victim.name.lower()}" if isinstance(victim, Player) else "corpse",
        presence=f"The corpse of {name}<reset> lies here.",
        kind=ItemKind.CORPSE,
        flags=_PLAYER_FLAGS if isinstance(victim, Player) else _MOB_FLAGS,
        level=victim.level,
        weight=100.0,
        container=_TAKES_NOTHING,
    )
    rules = tuning().death
    if isinstance(victim, Player):
        world.part(Graves).add(corpse, victim.name.lower())
        corpse.durable = True
        world.save(corpse, durable=True)
        world.timers.start(give_back, corpse, rules.player_corpse_seconds)
    else:
        world.timers.start(rot, corpse, rules.mob_corpse_seconds)
    _fill(world, corpse, victim)
    return corpse


def _fill(world: World, corpse: Item, victim: Character) -> None:
    for item in (*victim.worn, *victim.items):
        try:
            world.move(item, corpse)
        except Refused:  # It is already nested as deep as containers go.
            world.move(item, victim if isinstance(victim, Player) else corpse.holder)
    if gold := victim.gold:
        world.pay(gold, payer=victim, payee=None)
        pile_coins(world, gold, corpse)


def carrion_among(items: Iterable[Item]) -> Item | None:
    """The first that is a mob's corpse."""
    corpses = (item for item in items if item.proto.kind == ItemKind.CORPSE)
    return next((each for each in corpses if owner_of(each) is None), None)


def consume(world: World, corpse: Item, *, spill: bool) -> None:
    """Destroy a mob's corpse. What a player has owned is always spilled."""
    for item in list(corpse.items):
        if spill or belongs_to_players(item):
            world.move(item, corpse.room)
            leave_lying(world, item)
    world.destroy(corpse)


@timer("corpse")
def rot(world: World, corpse: Item, tag: str) -> None:
    echo(corpse.room, "<dim>{corpse} crumbles away.</>", corpse=corpse)
    consume(world, corpse, spill=False)


@timer("grave", stored=True)
def give_back(world: World, corpse: Item, tag: str) -> None:
    remains = corpse.facet(Remains)
    owner = world.players.get(remains.owner)
    if owner is None and corpse.items:
        remains.overdue = True
        # Scenery is not listed, so those who never return do not clutter a room.
        world.alter(corpse, presence="", keywords=f"grave-of-{remains.owner}")
        return
    if owner is not None and corpse.items:
        owner.tell("<magic>Your corpse crumbles, and your belongings find their way back.</>")
        for item in list(corpse.items):
            _return_to(world, owner, item)
    world.part(Graves).destroy(world, corpse)


def _return_to(world: World, owner: Player, item: Item) -> None:
    if item.proto.kind == ItemKind.MONEY and owner.gold + item.proto.coins <= MAX_GOLD:
        world.pay(item.proto.coins, payer=None, payee=owner)
        world.destroy(item)
    else:
        world.move(item, owner)
        world.emit(Conveyed(item))


@reaction(Entered)
def claim_overdue(world: World, entered: Entered) -> None:
    for corpse in world.part(Graves).of(entered.actor.name):
        if corpse.facet(Remains).overdue:
            give_back.handler(world, corpse, "")


@veto(Took)
def respect_the_dead(world: World, taking: Took) -> None:
    holder = taking.item.holder
    while isinstance(holder, Item):
        owner, taker = owner_of(holder), answerable(taking.actor)
        if owner is not None and not (
            isinstance(taker, Player) and (taker.name.lower() == owner or theft_allowed(world))
        ):
            raise Refused("Only its owner may take from {corpse}.", corpse=holder)
        holder = holder.holder


@reaction(Took)
def emptied(world: World, taking: Took) -> None:
    corpse = taking.container
    if corpse and corpse.present and not corpse.items and owner_of(corpse):
        echo(corpse.room, "<dim>{corpse} fades away.</>", corpse=corpse)
        world.part(Graves).destroy(world, corpse)


@reaction(CharacterRenamed)
def rename_graves(world: World, renamed: CharacterRenamed) -> None:
    graves = world.part(Graves)
    for corpse in graves.take(renamed.old):
        world.save(corpse, durable=True)
        graves.add(corpse, renamed.new.lower())


@reaction(CharacterRemoved)
def remove_graves(world: World, removed: CharacterRemoved) -> None:
    for corpse in world.part(Graves).take(removed.name):
        world.destroy(corpse)
