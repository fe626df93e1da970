"""Limits, text that must stay text, and what must outlast a stop."""

import msgspec
import pytest

from mudserv.engine.content.zone import Trigger
from mudserv.engine.text import PLAIN, Line
from mudserv.engine.world import Refused
from mudserv.game.combat.death import kill
from mudserv.game.communication.talk import Said
from mudserv.game.scripts import Scripts
from mudserv.game.staff.grants import Leash
from mudserv.scripting.run import ACTION_STEPS, RESERVE_STEPS, STEPS_PER_TURN, Meter
from mudserv.scripting.state import Waiting
from mudserv.scripting.triggers.words import hear_speech
from tests.support.stage import (
    BOX,
    BUN,
    BUTLER,
    HALL,
    HAT,
    ISLE,
    MOUSE,
    ScriptedGame,
    edit,
    house,
    play,
    stage,
    trigger,
)

AWKWARD = [
    "%actor.gold(500)%",
    "%%actor.gold(500)%%",
    "<red>hot</> {actor} {{x}} $n",
    "1 + 1 || (x",
    "hi; mload obj 20",
    "red",
]


@pytest.mark.parametrize("typed", AWKWARD)
def test_what_a_player_typed_stays_text(typed):
    script = "set a %arg%\neval b %a%\neval c %b%\n%echo% <%c%>\nsay %c%"
    game, ann = stage(trigger(BUTLER, "command", script, argument="frob"))
    gold = ann.player.gold
    ann.session.receive(f"frob {typed}")
    game.settle()
    echoed, said = [each for each in ann.messages if isinstance(each, Line)]
    assert str(echoed) == f"<{typed}>"
    assert {style for _, style in echoed.spans} == {PLAIN}
    assert str(said) == f'The butler says, "{typed}"'
    assert (ann.player.gold, game.butler.items) == (gold, {})


@pytest.mark.parametrize(
    ("script", "typed"),
    [
        ("%arg%", "mload obj 20"),
        ("%at% 1 %arg%", "mload obj 20"),
        ("m%arg%", "load obj 20"),
        ("eval x %%%arg%%%\n%x% obj 20", "load"),
    ],
)
def test_what_a_player_typed_is_never_a_script_command(script, typed):
    game, _ = play(script, on=BUTLER, typed=typed)
    assert not game.world.items_of[HAT]


def test_a_scripts_own_markup_is_markup():
    game, ann = stage(trigger(HALL, "command", "set c <red>\n%echo% %c%hot", argument="frob"))
    ann.session.receive("frob")
    game.settle()
    [(text, style)] = next(each for each in ann.messages if isinstance(each, Line)).spans
    assert text == "hot"
    assert style != PLAIN


def test_a_forced_command_has_no_staff_rights():
    game, _ = play("%force% %actor% %arg%")
    owner = game.join("Olga", role="owner")
    assert "[wiznet]" in owner.do("wiznet hello")
    assert "no command 'wiznet'" in owner.do("frob wiznet hello")


@pytest.mark.parametrize(
    ("line", "effect"),
    [
        ("%teleport% %actor% 50", lambda ann, bob: ann.room.id == ISLE),
        ("%door% 50 up room 1", lambda ann, bob: bob.room.exits),
        ("%at% bob %load% obj 20", lambda ann, bob: bob.room.items),
        ("%damage% bob 3", lambda ann, bob: bob.health < bob.stat("health")),
        ("%force% bob sit", lambda ann, bob: bob.position == "sitting"),
        ("set b bob\nnop %b.align(9)%", lambda ann, bob: bob.alignment == 9),
        ("set x 1\nremote x 50050", lambda ann, bob: bob.room.facets),
    ],
)
@pytest.mark.parametrize("leashed", [False, True])
def test_a_builders_trigger_stays_in_their_zones(line, effect, leashed):
    game, ann = stage(trigger(HALL, "command", f"{line}\n%load% mob 11", argument="frob"))
    bob = game.join("Bob", room=ISLE)
    if leashed:
        game.turn(game.world.records.put, "100", Leash([1]))
    ann.do("frob")
    assert bool(effect(ann.player, bob.player)) != leashed
    assert game.world.mobs_of[MOUSE]


def test_a_builders_trigger_does_not_run_outside_their_zones():
    game, ann = stage(trigger(HALL, "command", "%load% obj 20", argument="frob"))
    game.turn(game.world.records.put, "100", Leash([2]))
    ann.do("frob")
    assert not game.world.items_of[HAT]
    assert f"room {HALL} is outside its builder's zones" in game.problems[0]


@pytest.mark.parametrize(
    ("line", "effect"),
    [
        ("nop %actor.class(thief)%", lambda ann, hat: ann.class_name == "thief"),
        ("detach all %actor.inventory(20).id%", lambda ann, hat: not hat.proto.triggers),
        ("%purge% %actor.inventory(20)%", lambda ann, hat: not hat.present),
    ],
)
@pytest.mark.parametrize("leashed", [False, True])
def test_a_builders_trigger_leaves_alone_what_players_got_elsewhere(line, effect, leashed):
    game, _ = stage(trigger(ISLE, "command", line, argument="frob"), trigger(HAT, "wear", "nop"))
    ann = game.join("Anna", room=ISLE)
    hat = game.item(HAT, ann.player)
    if leashed:
        game.turn(game.world.records.put, "100", Leash([2]))
    ann.do("frob")
    assert effect(ann.player, hat) != leashed


def test_a_builders_echo_to_the_game_reaches_only_their_zones():
    game, ann = stage(trigger(HALL, "command", "mgecho Boom.", argument="frob"))
    bob = game.join("Bob", room=ISLE)
    assert (ann.do("frob"), bob.read()) == ("Boom.", "Boom.")
    game.turn(game.world.records.put, "100", Leash([1]))
    assert (ann.do("frob"), bob.read()) == ("Boom.", "")


def test_a_high_level_is_not_mistaken_for_staff():
    game, ann = stage(
        trigger(HALL, "command", "%echo% %actor.level%", argument="frob"), level_cap=30
    )
    ann.player.level = 50
    assert ann.do("frob") == "30"
    assert int(game.join("Bo", role="builder").do("frob")) > 30


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        ("while 1\ndone", "looped more than 1,000 times"),
        ("set x ab\nwhile 1\nset x %x%%x%\ndone", "a text of more than"),
        ("while 1\n%load% obj 21\ndone", "loaded more than 200"),
        ("while 1\n%load% mob 11\ndone", "no room left"),
        ("while 1\neval i %i% + 1\nset a%i% 1\nset b%i% 1\ndone", "more than 1,000 variables"),
        ("while 1\n" + "nop\n" * 300 + "done", "more than 200,000 steps"),
    ],
)
def test_a_runaway_is_stopped_and_reported(script, problem):
    game, _ = play(f"wait 1\n{script}")
    builder = game.join("Bo", role="builder")
    game.wait(30)
    assert len(game.problems) == 1
    assert problem in game.problems[0]
    report = builder.read()
    assert "Trigger 100 (Test) on room 1, line" in report
    assert problem in report


def test_a_long_script_takes_turns_and_finishes():
    game, seen = play("%echo% x\n" * 1000)
    assert 0 < seen.count("x") <= (STEPS_PER_TURN + RESERVE_STEPS) // ACTION_STEPS
    game.wait(2)
    assert seen.count("x") + game.ann.read().count("x") == 1000


def test_a_death_is_played_out_though_others_have_spent_the_turn():
    game, ann = stage(
        trigger(HALL, "speech", "%echo% x\n" * 1000, argument="*"),
        trigger(BUTLER, "death", "%load% obj 20"),
    )

    def speak_and_slay():
        hear_speech.handler(game.world, Said(ann.player, "hello"))
        kill(game.world, game.butler)

    game.turn(speak_and_slay)
    assert len(game.world.items_of[HAT]) == 1


@pytest.mark.parametrize(
    ("script", "problems"),
    [
        ("%echo% x\n" * 500, ["steps were spent"]),
        ("while %i% < 40\neval i %i% + 1\ndone\n%echo% x", ["looped 30 times"]),
        ("%echo% x\n" * 300 + "wait 1\n%echo% x", []),
    ],
    ids=["steps", "loops", "wait"],
)
def test_a_death_trigger_that_is_cut_short_is_reported(script, problems):
    game, _ = stage(trigger(BUTLER, "death", script))
    game.turn(kill, game.world, game.butler)
    assert len(game.problems) == len(problems)
    assert all(map(str.__contains__, game.problems, problems))


def test_a_mob_whose_death_trigger_heals_and_kills_it_dies_once():
    script = "nop %self.hitp(50)%\n%damage% %self% 5000"
    game, ann = stage(trigger(BUTLER, "death", script))
    game.turn(kill, game.world, game.butler)
    assert not game.butler.present and not game.problems
    assert ann.read().count("is dead!") == 1


def test_commands_that_set_off_commands_delay_nobody():
    game, ann = stage(trigger(BUTLER, "command", "frob\nfrob\nreturn 0", argument="frob"))
    for _ in range(40):
        game.mob(BUTLER, HALL)
    ann.do("frob")
    assert game.world.part(Meter).steps < 2 * (STEPS_PER_TURN + RESERVE_STEPS)
    game.wait(5)
    started = game.world.part(Meter).started
    game.wait(5)
    assert game.world.part(Meter).started == started


def test_reports_are_rate_limited():
    game, ann = stage(trigger(HALL, "command", "bogus", argument="frob"))
    builder = game.join("Bo", role="builder")
    ann.do(*["frob"] * 20)
    assert builder.read().count("no script command 'bogus'") == 1


def test_mobs_that_answer_each_other_fall_silent():
    game, ann = stage(trigger(BUTLER, "speech", "say Quite.", argument="*"))
    for _ in range(30):
        game.mob(BUTLER, HALL)
    assert ann.do("say hello").count("Quite.") == 31
    game.wait(5)
    assert ann.read() == ""


def test_a_mob_that_loads_itself_is_stopped():
    game, _ = stage(trigger(MOUSE, "load", "%load% mob 11\n%load% mob 11"))
    game.mob(MOUSE, HALL)
    game.wait(5)
    assert len(game.world.mobs_of[MOUSE]) < 100
    assert game.problems


def test_a_chain_of_triggers_ends():
    game, _ = stage(trigger(MOUSE, "load", "%load% mob 11\n%purge% %self%"))
    game.mob(MOUSE, HALL)
    assert "nest only 12 deep" in game.problems[0]


@pytest.mark.parametrize(
    "script", ["%purge%", "%purge% corpse", "%purge% %self.contents.contents%", "%move% corpse 50"]
)
def test_no_script_takes_a_players_corpse(script):
    game, ann = stage(trigger(HALL, "command", script, argument="frob"))
    hat = game.item(HAT, ann.player)
    game.turn(kill, game.world, ann.player)
    corpse = hat.holder
    ann.do("frob")
    assert (hat.present, corpse.present, corpse.room.id) == (True, True, HALL)


def test_clearing_a_room_leaves_what_players_own():
    game, ann = stage(trigger(HALL, "command", "%purge%", argument="frob"))
    hat, bun = game.item(HAT, ann.player), game.item(BUN, HALL)
    ann.do("drop hat", "frob")
    assert (hat.present, bun.present, game.butler.present) == (True, False, False)


def test_variables_attachments_and_waits_are_stored():
    script = "set rank 3\nremote rank %actor.id%\nattach 101 %self.id%\nwait 9 s\n%echo% %rank%!"
    source = house(
        trigger(BOX, "command", script, argument="frob", number=2),
        trigger(BOX, "command", "%echo% %actor.rank%?", argument="ask", number=2, loose=True),
    )
    game = ScriptedGame(source)
    seat = game.join("Ann")
    game.item(BOX, seat.player)
    seat.do("frob", "quit")
    game.wait(1)

    later = ScriptedGame(source, database=game.database)
    seat = later.return_of("Ann")
    assert seat.do("ask") == "3?"
    later.wait(10)
    assert "3!" in seat.read()


def test_a_wait_is_plain_data():
    game, _ = play("set x %actor%\nwait 1 s\n%send% %x% Still here.", on=BUTLER)
    facets = game.butler.facets
    game.butler.facets = {k: msgspec.Raw(msgspec.json.encode(v)) for k, v in facets.items()}
    game.wait(1.1)
    assert game.ann.read() == "Still here."


def test_an_edit_ends_a_wait_and_takes_effect_at_once():
    game, _ = play("wait 60 s\n%echo% Old.")
    edit(game, 100, script="nop\n%echo% New.")
    assert game.ann.do("frob") == "New."
    game.wait(61)
    assert game.ann.read() == ""


def test_detaching_ends_a_wait():
    game, _ = play("%echo% Begun.\nwait 60 s\n%echo% Ended.")
    scripts, hall = game.world.port(Scripts), game.world.rooms[HALL]
    game.turn(scripts.detach, hall, 100)
    game.turn(scripts.attach, hall, 100)
    game.wait(30)
    assert game.ann.do("frob") == "Begun."
    game.wait(40)
    assert game.ann.read() == ""


def test_a_wait_that_is_over_leaves_nothing_behind():
    game, _ = play("wait 1 s", on=BUTLER)
    game.wait(2)
    assert not game.butler.has(Waiting)


def test_a_called_program_takes_turns_and_finishes():
    game, ann = stage(
        trigger(BUTLER, "command", "mcall 101", argument="frob"),
        trigger(BUTLER, "", "%echo% x\n" * 500, loose=True),
    )
    seen = ann.do("frob")
    game.wait(2)
    assert (seen + ann.read()).count("x") == 500


@pytest.mark.parametrize("line", ["look", "nop %self.room.has_item(pearl)%"])
def test_a_line_costs_more_where_there_is_more_to_look_through(line):
    game, ann = stage(trigger(BUTLER, "command", f"{line}\n%echo% x\n" * 100, argument="frob"))
    for _ in range(400):
        game.item(BUN, HALL)
    assert 0 < ann.do("frob").count("x") < 50


@pytest.mark.parametrize("lines", ["get all\ndrop all", "%move% all 50\n%at% 50 %move% all 1"])
def test_a_line_costs_more_for_each_item_that_it_moves(lines):
    game, ann = stage(trigger(BUTLER, "command", f"{lines}\n" * 10, argument="frob"))
    world = game.world
    for _ in range(400):
        world.alter(game.item(BUN, HALL), weight=0.0)
    moves = world.moves
    ann.do("frob")
    assert world.moves - moves == 400
    game.wait(3)
    assert world.moves - moves == 20 * 400


def test_the_port():
    game, ann = stage(trigger(BUTLER, "command", "oops\nwait 5 s", argument="frob", loose=True))
    scripts, butler = game.world.port(Scripts), game.butler
    game.turn(scripts.attach, butler, 100)
    game.turn(scripts.set_variable, butler, "Mood", "<red>")
    ann.do("frob")
    assert [str(line) for line in scripts.stat(butler)] == [
        "Trigger 100, Test: command 100 frob",
        "It waits at line 2, for 5.0 more seconds.",
        "Its latest problem was at line 1: there is no command 'oops'",
        "mood = <red>",
    ]
    with pytest.raises(Refused, match="written for mobs"):
        scripts.attach(butler.room, 100)
    game.turn(scripts.detach, butler)
    assert str(scripts.stat(butler)[0]) == "No triggers, and no variables."

    script = "* A comment.\n\nif 1\n  %ecko% Hello.\n  say Hello.\ndone"
    faulty = Trigger(id=1, name="x", owner="room", types={"bribe"}, script=script)
    assert scripts.check(faulty) == [
        (0, "rooms have no bribe triggers"),
        (3, "if has no end"),
        (4, "%ecko% is not a command"),
        (5, "there is no script command 'say'"),
        (6, "done has no switch or while"),
    ]
