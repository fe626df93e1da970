"""Watches play for the goals of quests.

Kills and deliveries are counted as they happen. Every other goal is a state of affairs, which
`review` reads afresh, so it does not matter how it came about.
"""

from typing import Final

from mudserv.engine.content.terms import Condition, Goal
from mudserv.engine.content.zone import Quest
from mudserv.engine.text import markup
from mudserv.engine.world import Character, Item, Mob, Player, Refused, Room, World, reaction, veto
from mudserv.game.characters.presence import Entered
from mudserv.game.characters.progress import LevelGained
from mudserv.game.clients.listing import tap
from mudserv.game.derived import derived
from mudserv.game.fights.events import Died
from mudserv.game.items.handling import Gave, Took
from mudserv.game.movement.moving import Arrived
from mudserv.game.quests import quests
from mudserv.game.quests.quests import Journal, QuestBegun, QuestFinished, QuestIndex
from mudserv.game.shops.trade import Bought
from mudserv.game.spawning import ItemSpawned

_WON_BY_FIGHTING: Final = frozenset({Goal.CLEAR_ROOM, Goal.SAVE_MOB})
_HAS_WORK: Final = "<good>{giver} has work for you:</> {list}."


def _standing(player: Player, quest: Quest, *, after_kill: bool) -> int | None:
    """How far the present state of affairs takes the quest, if that is what it goes by."""
    if quest.repeatable and quest.goal in _WON_BY_FIGHTING and not after_kill:
        return None  # Or one empty room would pay again and again.
    room = player.room
    match quest.goal:
        case Goal.GET_ITEM:
            return quests.holding(player, quest.target)
        case Goal.REACH_ROOM:
            met = room.id == quest.target
        case Goal.FIND_MOB:
            met = any(mob.proto.id == quest.target for mob in room.mobs)
        case Goal.SAVE_MOB:
            met = _wild_in(room) == {quest.target}
        case Goal.CLEAR_ROOM:
            met = room.id == quest.target and not _wild_in(room)
        case _:
            return None
    return 1 if met else None


def _wild_in(room: Room) -> set[int]:
    """The prototypes of the mobs that are nobody's pets."""
    return {mob.proto.id for mob in room.mobs if Condition.CHARMED not in mob.conditions}


def _advance(world: World, player: Player, quest: Quest, progress: int) -> None:
    active, needed = player.facet(Journal).active, quests.needed(quest)
    before, progress = active[quest.id], min(progress, needed)
    if progress != before:
        world.save(player, durable=quest.goal == Goal.DELIVER_ITEM)
        active[quest.id] = progress
    awaited = None if quest.goal == Goal.DELIVER_ITEM else quest.recipient
    to_tell = None if awaited is None else world.catalog.mobs.get(awaited)
    name = markup.spans(quest.name)
    if progress < needed:
        if progress > before:
            player.tell("<good>{name}: {done} of {all}.</>", name=name, done=progress, all=needed)
    elif to_tell is None or any(mob.proto.id == awaited for mob in player.room.mobs):
        quests.finish(world, player, quest)
    elif progress > before:
        player.tell("<good>{name}: now go to {mob}.</>", name=name, mob=markup.spans(to_tell.name))


def _count_one(world: World, player: Player, quest: Quest) -> None:
    _advance(world, player, quest, quests.progress_of(player, quest) + 1)


def review(world: World, player: Player, *, after_kill: bool = False) -> bool:
    """Returns whether that finished any quest."""
    active = quests.active_quests(world, player) if player.present else []
    for quest in active:
        standing = _standing(player, quest, after_kill=after_kill)
        progress = quests.progress_of(player, quest) if standing is None else standing
        _advance(world, player, quest, progress)
    return bool(active) and len(quests.active_quests(world, player)) < len(active)


def _begin_unasked(world: World, player: Player) -> None:
    for quest in derived(world, QuestIndex).unasked_in.get(player.room.zone.id, ()):
        fresh = quest.id not in player.facet(Journal).finished
        is_open = fresh and player.present and quests.is_open_to(world, player, quest)
        if is_open and not quests.unreadiness(world, player, quest):
            quests.begin(world, player, quest)


def _mention_offers(world: World, player: Player) -> None:
    if offers := quests.offers_of(world, player, player.room.mobs):
        ready = [giver for giver, quest in offers if not quests.unreadiness(world, player, quest)]
        for giver in dict.fromkeys(ready):
            player.tell(_HAS_WORK, giver=giver, list=tap("quest list"))


@reaction(Arrived)
def look_for_goals(world: World, arrived: Arrived) -> None:
    one = arrived.actor
    if isinstance(one, Player):
        finished = review(world, one)
        if one.room.zone is not arrived.origin.zone:
            _begin_unasked(world, one)
        # The end of a quest mentions them anyway.
        if one.room.mobs and not finished:
            _mention_offers(world, one)
    elif isinstance(one, Mob) and one.proto.id in derived(world, QuestIndex).sought_mobs:
        for seeker in [each for each in one.room.characters if isinstance(each, Player)]:
            review(world, seeker)


@reaction(Entered)
def resume(world: World, entered: Entered) -> None:
    review(world, entered.actor)
    _begin_unasked(world, entered.actor)
    _mention_offers(world, entered.actor)


@reaction(LevelGained)
def grow_into_quests(world: World, gained: LevelGained) -> None:
    _begin_unasked(world, gained.actor)


@reaction(QuestBegun)
def credit_what_is_done(world: World, begun: QuestBegun) -> None:
    review(world, begun.actor)


@reaction(QuestFinished)
def go_on_with_the_story(world: World, finished: QuestFinished) -> None:
    player, following = finished.actor, finished.quest.next
    quest = None if following is None else world.catalog.quests.get(following)
    if quest is not None and quests.is_open_to(world, player, quest):
        quests.begin(world, player, quest)
    _begin_unasked(world, player)
    if not finished.quest.repeatable:
        _mention_offers(world, player)


def _notice_item(world: World, event: Took | Gave | Bought | ItemSpawned) -> None:
    item = event.item
    owner = item.root
    if isinstance(owner, Player):
        sought = (each for each in quests.active_quests(world, owner) if each.goal == Goal.GET_ITEM)
        if any(item.items or each.target == item.proto.id for each in sought):
            review(world, owner)


GAINS: Final = (
    reaction(Took)(_notice_item),
    reaction(Bought)(_notice_item),
    reaction(Gave)(_notice_item),
    reaction(ItemSpawned)(_notice_item),
)


def _is_delivery(quest: Quest, item: Item, receiver: Character) -> bool:
    return (
        quest.goal == Goal.DELIVER_ITEM
        and quest.target == item.proto.id
        and isinstance(receiver, Mob)
        and receiver.proto.id == quests.receiver_of(quest)
    )


@veto(Gave)
def keep_what_will_be_needed(world: World, gift: Gave) -> None:
    """A parcel handed over before its quest is taken would be lost for nothing."""
    giver = gift.actor
    if isinstance(giver, Player) and isinstance(gift.target, Mob):
        known = derived(world, QuestIndex).deliveries.get(gift.item.proto.id, ())
        wanting = {each.id for each in known if _is_delivery(each, gift.item, gift.target)}
        journal = giver.facet(Journal)
        if wanting - journal.finished and wanting.isdisjoint(journal.active):
            raise Refused(
                "{target} is not expecting {item} yet.", target=gift.target, item=gift.item
            )


@reaction(Gave)
def count_delivery(world: World, gift: Gave) -> None:
    player, item = gift.actor, gift.item
    if isinstance(player, Player):
        for quest in quests.active_quests(world, player):
            if _is_delivery(quest, item, gift.target):
                if item.holder is gift.target:
                    for inner in list(item.items):
                        world.move(inner, player)
                    world.destroy(item)
                _count_one(world, player, quest)
                return


@reaction(Died)
def count_kill(world: World, died: Died) -> None:
    victim = died.victim
    if not isinstance(victim, Mob):
        return
    for player in died.credited:
        if isinstance(player, Player) and player.present:
            for quest in quests.active_quests(world, player):
                if quest.goal == Goal.KILL_MOB and quest.target == victim.proto.id:
                    _count_one(world, player, quest)
            review(world, player, after_kill=player.room is died.room)
