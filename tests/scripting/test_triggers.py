"""Triggers and commands that neither the starter world nor a sample of tbaMUD's shows."""

import re
from functools import partial
from pathlib import Path

import msgspec
import pytest

from mudserv.engine.content.terms import Slot, Stat
from mudserv.engine.content.zone import Trigger
from mudserv.game.combat.damage import damage
from mudserv.scripting import check_script
from tests.support.stage import BUTLER, CELLAR, HALL, HAT, MOUSE, YARD, play, stage, trigger


def test_a_mob_remembers_once():
    _game, ann = stage(
        trigger(BUTLER, "speech", "mremember %actor%", argument="*"),
        trigger(BUTLER, "memory", "say You again, %actor.name%."),
    )
    assert "You again, Ann." in ann.do("say hello", "north", "south")
    assert "You again" not in ann.do("north", "south")


def test_a_memory_can_be_a_command():
    game, _ = play("mremember %actor% say Back so soon?", on=BUTLER)
    assert "Back so soon?" in game.ann.do("north", "south")


def test_a_hunter_follows_the_trail_and_attacks():
    game, _ = play("mhunt %actor%", on=BUTLER)
    game.ann.do("north")
    game.wait(5)
    assert game.butler.room.id == YARD
    assert game.butler.opponent is game.ann.player


def test_a_damage_trigger_sets_the_harm():
    game, _ = stage(trigger(BUTLER, "damage", "eval half %damage% / 2\nreturn %half%"))
    game.turn(damage, game.world, game.butler, 100)
    assert game.butler.health == 450


def test_a_greeter_can_turn_a_walker_back():
    _game, ann = stage(trigger(BUTLER, "greet", "say Not from the %direction%.\nreturn 0"))
    assert "Not from the north." in ann.do("north", "south")
    assert ann.player.room.id == YARD


def test_a_teleport_sets_off_the_room_at_once_and_only_once():
    game, ann = stage(
        trigger(YARD, "enter", "wait 1\n%teleport% %actor% 3\n%teleport% %actor% 2"),
        trigger(CELLAR, "enter", "%send% %actor% In room %actor.room.vnum%."),
    )
    ann.do("north")
    game.wait(5)
    assert (ann.read(), game.problems) == ("In room 3.", [])


def test_an_items_command_works_only_where_its_number_says():
    game, ann = stage(trigger(HAT, "command", "%echo% A rabbit.", argument="frob", number=1))
    game.item(HAT, HALL)
    assert "rabbit" not in ann.do("frob", "get hat", "frob")
    assert "rabbit" in ann.do("wear hat", "frob")
    assert "rabbit" not in ann.do("remove hat", "frob")


def test_otimer_alone_destroys_nothing():
    game, _ = play("otimer 1", on=HAT)
    game.wait(80)
    assert len(game.ann.player.items) == 1


def test_a_mention_is_worded_for_each_observer():
    game, _seen = play(
        "dg_affect %actor% invis on 1\n%echoaround% %actor% %actor% lifts ^%actor% hat."
    )
    bob = game.join("Bob")
    game.ann.do("frob")
    assert bob.read() == "Someone lifts their hat."


def test_a_reference_in_a_command_is_never_taken_for_a_namesake():
    game, ann = stage(trigger(BUTLER, "receive", "wait 1\ngive %object% %actor%\nsay My %object%."))
    own, given = game.item(HAT, game.butler), game.item(HAT, ann.player)
    ann.do("give hat butler")
    game.wait(1)
    assert (own.holder, given.holder) == (game.butler, ann.player)
    assert ann.read().endswith('"My hat."')


def test_a_tapped_namesake_does_not_slip_past_a_command_trigger():
    script = "if %arg% == hat\n%echo% Hands off.\nelse\nreturn 0\nend"
    game, ann = stage(trigger(HALL, "command", script, argument="get"))
    assert ann.do(f"get hat#{game.item(HAT, HALL).id}") == "Hands off."


@pytest.mark.parametrize(("name", "left"), [("alloy", 1), ("all.alloy", 0), ("all", 0)])
def test_junk_takes_one_unless_told_all(name, left):
    game, ann = stage(trigger(BUTLER, "command", f"mjunk {name}", argument="frob"))
    for _ in range(2):
        game.turn(partial(game.world.alter, game.item(HAT, game.butler), keywords="alloy"))
    ann.do("frob")
    assert len(game.butler.items) == left


@pytest.mark.parametrize("line", ["%move% 2", "%transform% 21", "%purge% %self%"])
def test_health_goes_with_the_item_that_gave_it(line):
    game, ann = stage(trigger(HAT, "command", line, argument="frob", number=1))
    hat, usual = game.item(HAT, ann.player, Slot.HEAD), ann.player.health
    game.turn(partial(game.world.alter, hat, modifiers={Stat.HEALTH: 50}))
    ann.player.health += 50
    ann.do("frob")
    assert ann.player.health == usual


@pytest.mark.parametrize(("kind", "verb"), [("speech", "say"), ("act", "emote")])
def test_words_are_heard_where_they_were_uttered(kind, verb):
    game, ann = stage(
        trigger(BUTLER, "command", f"{verb} sesame\nmgoto 2", argument="frob"),
        trigger(MOUSE, kind, "%zoneecho% 1 Heard in %self.room.vnum%.", argument="sesame"),
    )
    for room in (HALL, YARD):
        game.mob(MOUSE, room)
    assert re.findall("Heard in .", ann.do("frob")) == ["Heard in 1"]


def test_the_manuals_example():
    page = (Path(__file__).parents[2] / "docs" / "scripts.md").read_text()
    written = msgspec.toml.decode(re.search("```toml\n(.*?)```", page, re.DOTALL)[1])["triggers"][0]
    assert check_script(msgspec.convert(written, Trigger)) == []
    script = written["script"].replace(" 31", f" {YARD}")
    game, ann = stage(trigger(BUTLER, "bribe", script, number=written["number"]))
    ann.player.gold = 9
    assert "Your first time, Ann?" in ann.do("give 5 coins butler")
    game.wait(3)
    assert "The far bank comes out of the mist.\nYard" in ann.read()
