"""Quests: who may take one, and the journal that keeps count. `goals` watches the play."""

from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar, Final

from mudserv.engine.content.terms import Currency, Goal
from mudserv.engine.content.zone import Quest
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import BLANK, ROLES, document, literal, markup, sentence
from mudserv.engine.world import (
    Event,
    Facet,
    Mob,
    Player,
    Refused,
    World,
    everything_in,
    reaction,
    timer,
)
from mudserv.engine.world.world import MAX_GOLD
from mudserv.game.characters.presence import Entered
from mudserv.game.characters.progress import gain_experience
from mudserv.game.clients.listing import counted, run_on
from mudserv.game.derived import derived
from mudserv.game.features import has
from mudserv.game.items.coins import coins
from mudserv.game.items.litter import spill_and_destroy
from mudserv.game.ruleset import formulas
from mudserv.game.sky.calendar import hour_seconds
from mudserv.game.spawning import spawn_item

MAX_ACTIVE: Final = 20
POINTS: Final = Currency("quest_points")

# The goals that `quantity` counts.
_COUNTED: Final = frozenset({Goal.GET_ITEM, Goal.KILL_MOB, Goal.DELIVER_ITEM})


class Journal(Facet):
    key: ClassVar[str] = "journal"

    active: dict[int, int] = {}
    """How far each has got."""
    finished: set[int] = set()
    points: int = 0
    """Where 0.1.0 kept quest points. They move to the purse at the next login."""


def add_points(world: World, player: Player, change: int) -> int:
    """Returns the change that could be made, which is none in a game without quest points."""
    held = player.balance(POINTS)
    change = max(-held, min(change, MAX_GOLD - held)) if POINTS in world.terms.currencies else 0
    if change:
        payer, payee = (None, player) if change > 0 else (player, None)
        world.pay(abs(change), payer=payer, payee=payee, currency=POINTS)
    return change


@reaction(Entered)
def move_points_to_the_purse(world: World, entered: Entered) -> None:
    player = entered.actor
    if player.has(Journal) and (journal := player.facet(Journal)).points:
        # While saving fails they stay where they are, until another login.
        with suppress(Refused):
            journal.points -= add_points(world, player, journal.points)


@dataclass(slots=True)
class QuestBegun(Event):
    actor: Player
    quest: Quest


@dataclass(slots=True)
class QuestFinished(Event):
    actor: Player
    quest: Quest


class QuestIndex:
    def __init__(self, world: World) -> None:
        quests = world.catalog.quests.values()
        self.follows = {quest.next: quest.id for quest in quests if quest.next is not None}
        self.sought_mobs = {quest.target for quest in quests if quest.goal == Goal.FIND_MOB}
        self.given_by: dict[int, list[Quest]] = {}
        self.unasked_in: dict[int, list[Quest]] = {}
        """Those without a giver, by zone."""
        self.deliveries: dict[int, list[Quest]] = {}
        """By the item."""
        for zone in world.catalog.outlines.values():
            for quest in zone.quests:
                if quest.goal == Goal.DELIVER_ITEM:
                    self.deliveries.setdefault(quest.target, []).append(quest)
                if quest.giver is None:
                    self.unasked_in.setdefault(zone.id, []).append(quest)
                else:
                    self.given_by.setdefault(quest.giver, []).append(quest)


def needed(quest: Quest) -> int:
    return max(1, quest.quantity) if quest.goal in _COUNTED else 1


def receiver_of(quest: Quest) -> int | None:
    """The mob that takes a delivery, or must be told that the goal is met."""
    if quest.recipient is None and quest.goal == Goal.DELIVER_ITEM:
        return quest.giver
    return quest.recipient


def active_quests(world: World, player: Player) -> list[Quest]:
    """One that a builder has removed waits in the journal, unseen, in case it comes back."""
    if not player.has(Journal):
        return []
    known = world.catalog.quests
    return [known[each] for each in player.facet(Journal).active if each in known]


def holding(player: Player, item_id: int) -> int:
    return sum(item.proto.id == item_id for item in everything_in(player))


def progress_of(player: Player, quest: Quest) -> int:
    return player.facet(Journal).active[quest.id]


def is_open_to(world: World, player: Player, quest: Quest) -> bool:
    """Whether the story has reached it. They may still be unready: see `unreadiness`."""
    journal = player.facet(Journal)
    done = quest.id in journal.finished and not quest.repeatable
    if quest.draft or done or quest.id in journal.active:
        return False
    after = quest.after
    if after is None and quest.giver is None:
        after = derived(world, QuestIndex).follows.get(quest.id)
    outgrown = quest.max_level is not None and player.level > quest.max_level
    return not outgrown and (after is None or after in journal.finished)


def unreadiness(world: World, player: Player, quest: Quest) -> str:
    if player.level < quest.min_level:
        return f"needs level {quest.min_level}"
    if quest.needs_item is not None and not holding(player, quest.needs_item):
        proto = world.catalog.items.get(quest.needs_item)
        return f"needs {markup.strip(proto.name) if proto else 'something that you lack'}"
    return ""


def offers_of(world: World, player: Player, givers: Iterable[Mob]) -> list[tuple[Mob, Quest]]:
    given_by = derived(world, QuestIndex).given_by
    offers = {
        quest.id: (giver, quest)
        for giver in givers
        for quest in given_by.get(giver.proto.id, ())
        if player.can_see(giver) and is_open_to(world, player, quest)
    }
    return list(offers.values())


def accept(world: World, player: Player, quest: Quest) -> None:
    if why := unreadiness(world, player, quest):
        raise Refused("That quest {why}.", why=why)
    if len(active_quests(world, player)) >= MAX_ACTIVE:
        raise Refused("Your journal is full. Finish or abandon a quest first.")
    begin(world, player, quest)


def begin(world: World, player: Player, quest: Quest) -> None:
    beginning = QuestBegun(player, quest)
    world.propose(beginning)
    world.save(player, durable=True)
    player.facet(Journal).active[quest.id] = 0
    heading = sentence("<good>New quest:</> <title>{name}</>", name=markup.spans(quest.name))
    player.send(BLANK, heading, *document(quest.briefing))
    if quest.summary:
        player.tell("<dim>To do:</> {summary}", summary=markup.spans(quest.summary))
    if quest.hours:
        world.timers.start(run_out, player, quest.hours * hour_seconds(world), str(quest.id))
        player.tell("You have {time}.", time=time_left(world, player, quest))
    world.emit(beginning)


def time_left(world: World, player: Player, quest: Quest) -> str:
    seconds = world.timers.remaining(run_out, player, str(quest.id))
    return "" if seconds is None else counted(max(1, round(seconds / 60)), "minute")


def _close(world: World, player: Player, quest: Quest) -> None:
    world.save(player, durable=True)
    del player.facet(Journal).active[quest.id]
    world.timers.cancel(run_out, player, str(quest.id))


def finish(world: World, player: Player, quest: Quest) -> None:
    _close(world, player, quest)
    player.facet(Journal).finished.add(quest.id)
    if quest.repeatable and quest.goal == Goal.GET_ITEM:  # Or one find would pay for ever.
        found = [item for item in everything_in(player) if item.proto.id == quest.target]
        for item in found[: needed(quest)]:
            spill_and_destroy(world, item)
    heading = sentence("<good>Quest complete:</> <title>{name}</>", name=markup.spans(quest.name))
    player.send(BLANK, heading, *document(quest.on_finish))
    _reward(world, player, quest)
    world.emit(QuestFinished(player, quest))


def _reward(world: World, player: Player, quest: Quest) -> None:
    """It is theirs even if their hands are full."""
    gold = min(quest.gold, MAX_GOLD - player.gold)
    experience = formulas(world).limited_reward(player, quest.experience * has(world, "levels"))
    world.pay(gold, payer=None, payee=player)
    points = add_points(world, player, quest.points)
    rewards = [
        literal(words)
        for amount, words in (
            (gold, coins(world, gold)),
            (experience, f"{experience:,} experience"),
            (points, coins(world, points, POINTS) if points else ""),
        )
        if amount
    ]
    if quest.reward is not None and (proto := world.catalog.items.get(quest.reward)):
        spawn_item(world, proto, player)
        rewards.insert(0, markup.spans(f"<item>{proto.name}"))
    if rewards:
        player.send(run_on(rewards, literal("Reward: ", ROLES["good"])))
    gain_experience(world, player, experience)


def give_up(world: World, player: Player, quest: Quest, words: str) -> None:
    _close(world, player, quest)
    player.tell(words, name=markup.spans(quest.name))
    player.send(*document(quest.on_abandon))
    if lost := -add_points(world, player, -quest.penalty):
        player.tell("It costs you {points}.", points=coins(world, lost, POINTS))


@timer("quest", stored=True)
def run_out(world: World, player: Player, quest_id: str) -> None:
    for quest in active_quests(world, player):
        if str(quest.id) == quest_id:
            give_up(world, player, quest, "<warning>Time has run out for {name}.</>")
