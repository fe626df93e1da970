"""Real triggers of each type, played; and all of them, run.

The expected words are read from each script, since none of its text may be kept here.
"""

import re

import pytest
from msgspec.structs import replace

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.terms import ItemKind, Sex
from mudserv.engine.dispatch import Dispatcher
from mudserv.game.characters.presence import Entered
from mudserv.game.combat.death import kill
from mudserv.game.magic.casting import cast_freely
from mudserv.game.rooms.resets import reset_zone
from mudserv.importers import load_world
from mudserv.scripting import check_script
from tests.soak.triggers import soak, unknown_fields
from tests.support.shared import WORLDS, needs_worlds
from tests.support.stage import BUN, BUTLER, HALL, HAT, YARD, ScriptedGame, house, stage, trigger

pytestmark = needs_worlds


@pytest.fixture(scope="module")
def worlds():
    return {name: load_world(WORLDS / name) for name in ("tbamud", "merc")}


@pytest.fixture(scope="module")
def triggers(worlds):
    return {name: Catalog(source).triggers for name, source in worlds.items()}


def perform(game, seat, step):
    world, player = game.world, seat.player
    hat = next(iter(world.items_of[HAT]))
    word, _, rest = step.partition(" ")
    targets = {"butler": game.butler, "hat": hat, "me": player}
    special = {
        "WAIT": lambda: game.wait(int(rest)),
        "SLAY": lambda: game.turn(kill, world, game.butler, player),
        "RESET": lambda: game.turn(reset_zone, world, player.room.zone),
        "CAST": lambda: game.turn(cast_freely, world, player, "bless", targets[rest]),
        "WOUND": lambda: setattr(game.butler, "health", 100),
        "SPAWN": lambda: [game.item(HAT, HALL) for _ in range(20)],
        "LOGIN": lambda: game.turn(lambda: world.emit(Entered(player, new=False))),
        "FEMALE": lambda: setattr(player, "sex", Sex.FEMALE),
        "DULL": lambda: (player.base.update(intelligence=5), world.refresh(player)),
        "BUTLER": lambda: game.turn(world.part(Dispatcher).force, game.butler, rest),
    }
    special.get(word, lambda: seat.session.receive(step))()
    game.settle()


def phrases(script):
    """The longest run of fixed words in each line that shows something."""
    lines = re.findall(r"^\s*(?:%echo%|%send%|%zoneecho%|say|emote|mpecho\w*) (.*)", script, re.M)
    pieces = [re.split(r"%[^%]*%|\$.|<[^>]*>", line) for line in lines]
    return [text for each in pieces if len(text := max(each, key=len).strip()) > 5]


# The trigger, what is given it, and what sets it off.
PLAYS = [
    ("tbamud", *play)
    for play in [
        (1307, BUTLER, "WAIT 14"),
        (62, BUTLER, "l orb"),
        (10, BUTLER, "say yes"),
        (64, BUTLER, "emote kisses you."),
        (2, BUTLER, "SLAY"),
        (67, BUTLER, "north; south"),
        (25603, BUTLER, "FEMALE; north; south"),
        (68, BUTLER, "north; BUTLER north"),
        (3, BUTLER, "give hat butler"),
        (7804, BUTLER, "kill butler"),
        (71, BUTLER, "WOUND; kill butler"),
        (5, BUTLER, "give 3 coins butler"),
        (1403, BUTLER, "WAIT 1"),
        (76, BUTLER, "CAST butler"),
        (3001, BUTLER, "north"),
        (78, BUTLER, "open down"),
        (88, HAT, "SPAWN"),
        (83, HAT, "drop hat; get hat"),
        (84, HAT, "drop hat"),
        (85, HAT, "give hat butler"),
        (86, HAT, "wear hat"),
        (87, HAT, "DULL; wear hat; remove hat"),
        (90, HAT, "CAST hat"),
        (82, HAT, "WAIT 75"),
        (89, HAT, "drop hat; north"),
        (56, HALL, "drop hat"),
        (25, HALL, "look window"),
        (30, HALL, "say a test"),
        (54, HALL, "RESET"),
        (12, YARD, "north"),
        (57, HALL, "CAST me"),
        (58, HALL, "north"),
        (1459, HALL, "open down"),
        (1295, HALL, "LOGIN"),
        (210, HALL, "WAIT 1800"),
    ]
] + [
    ("merc", *play)
    for play in [
        (1000012, BUTLER, "; ".join(["north; south"] * 12)),
        (1000016, BUTLER, "WAIT 200"),
        (1000017, BUTLER, "drop hat"),
        (1000023, BUTLER, "give 10 coins butler"),
        (1000029, BUTLER, "kill butler; WAIT 60"),
        (1000034, BUTLER, "say what?"),
    ]
]


@pytest.mark.parametrize(("name", "trigger_id", "on", "steps"), PLAYS)
def test_playing(triggers, name, trigger_id, on, steps):
    real = triggers[name][trigger_id]
    fields = {field: getattr(real, field) for field in ("number", "argument", "language")}
    source = house(trigger(on, " ".join(real.types), real.script, **fields))
    game = ScriptedGame(source)
    hat = game.world.catalog.items[HAT]
    game.world.catalog.items[HAT] = replace(hat, kind=ItemKind.TRASH, lifetime_hours=1)
    seat = game.join("Ann", room=HALL)
    seat.player.gold, seat.player.health = 100, 5000
    seat.player.base |= {"health": 5000, "strength": 10}
    game.turn(game.world.refresh, seat.player)
    game.butler = game.mob(BUTLER, HALL)
    for item in (HAT, BUN):
        game.item(item, seat.player)
    for step in steps.split("; "):
        perform(game, seat, step)
    game.wait(5)
    seen = seat.read()
    assert any(phrase in seen for phrase in phrases(real.script)), seen


def test_a_consume_trigger(triggers):
    game, seat = stage(trigger(BUN, "consume", triggers["tbamud"][1374].script))
    bun = game.item(BUN, seat.player)
    assert seat.do("eat bun") == "You eat bun."
    assert not bun.present


# What only running them shows. Each would fail in its own game too, but for the socials.
PROSE_OR_TYPOS = {203, 332, 398, 1137, 1271, 2747, 3910, 10308, 10363, 12500, 20109, 24104, 24113}
NO_SUCH_SPELL = {329, 11840, 13005, 13017}
CALLS_A_TRIGGER_THAT_IS_ELSEWHERE = {1989, 2791}
MISUSE = {180, 1360, 1375, 4606, 10315, 23709}
SOCIALS_THAT_THE_FILES_LACK = {34302, 1000025, 1000026}
MISTAKEN = {
    *PROSE_OR_TYPOS,
    *NO_SUCH_SPELL,
    *CALLS_A_TRIGGER_THAT_IS_ELSEWHERE,
    *MISUSE,
    *SOCIALS_THAT_THE_FILES_LACK,
}
ABSENT = re.compile(r"there is no (room|mob|item|trigger) |that is not the id", re.IGNORECASE)


@pytest.mark.parametrize(("name", "count"), [("tbamud", 1461), ("merc", 35)])
def test_nothing_is_unsupported(worlds, name, count):
    game = soak(worlds[name])
    assert game.fired == count
    unexplained = {
        (failed.trigger.id, failed.problem.message)
        for failed in game.failures
        if not ABSENT.match(failed.problem.message)
        and failed.problem.line not in [line for line, _ in check_script(failed.trigger)]
        and failed.trigger.id not in MISTAKEN
    }
    assert unexplained == set()


def test_every_field_that_tbamud_uses_is_known(triggers):
    # Two slips: `%mudcommand.cmd%` and `%self.random.dir%`.
    assert unknown_fields(triggers["tbamud"].values()) == {"cmd", "dir", "random"}
