"""What tbaMUD's and ROM's own servers do, where a script could tell the difference."""

import pytest

from mudserv.engine.content.terms import Position
from mudserv.game.characters.positions import set_position
from mudserv.game.fights.engagement import start_fight
from mudserv.game.quests.quests import POINTS
from tests.support.stage import BOX, BUN, BUTLER, HALL, HAT, MOUSE, YARD, play, stage, trigger

ROM = "rom_mobprog"


def test_dropping_coins_sets_off_a_rooms_drop_trigger():
    script = "%echo% %object.type% %object.val0%\nif %object.val0% > 5\nreturn 0\nend"
    game, ann = stage(trigger(HALL, "drop", script))
    ann.player.gold = 20
    assert ann.do("drop 9 coins") == "MONEY 9"
    assert ann.do("drop 5 coins") == "MONEY 5\nYou drop 5 coins."
    assert ann.player.gold == 15
    assert [item.proto.coins for item in ann.player.room.items] == [5]
    assert not game.world.void.items


def test_coins_that_a_drop_trigger_purges_stay_in_the_purse():
    _, ann = stage(trigger(HALL, "drop", "%purge% %object%"))
    ann.player.gold = 20
    ann.do("drop 9 coins")
    assert (ann.player.gold, ann.player.room.items) == (20, {})


def test_a_floor_lists_its_oldest_first_and_a_container_its_newest():
    script = """%echo% %self.contents.name%, %self.contents.next_in_list.name%
        %echo% %self.contents.contents.name%"""
    game, ann = stage(trigger(HALL, "command", script, argument="frob"))
    box = game.item(BOX, HALL)
    for holder in (HALL, box):
        game.item(HAT, holder)
        game.item(BUN, holder)
    assert ann.do("frob") == "Box, hat top\nBun"


def test_qp_and_dg_letter():
    game, seen = play(
        "nop %actor.qp(3)%\ndg_letter it 2 %arg%\n%echo% %actor.qpnts% %it%", typed="axe"
    )
    assert (seen, game.ann.player.balance(POINTS)) == ("3 x", 3)
    assert play("dg_letter it 4 axe")[0].problems == ["the text has no letter 4"]


def distract(game, how):
    if how == "asleep":
        game.turn(set_position, game.world, game.butler, Position.SLEEPING)
    else:
        game.turn(start_fight, game.world, game.butler, game.join("Bob", room=HALL).player)


@pytest.mark.parametrize("how", ["asleep", "fighting"])
@pytest.mark.parametrize(
    ("types", "language", "runs"),
    [("{0} {0}_all", ROM, True), ("{0}", ROM, False), ("{0} {0}_all", "dg", False)],
)
def test_only_roms_grall_and_exall_run_for_a_busy_mob(how, types, language, runs):
    echo = "mob echo" if language == ROM else "%echo%"
    game, ann = stage(
        trigger(BUTLER, types.format("greet"), f"{echo} Hello.", language=language),
        trigger(
            BUTLER, types.format("leave"), f"{echo} Stay.", language=language, argument="north"
        ),
    )
    distract(game, how)
    assert ("Stay." in ann.do("north")) == runs
    assert ("Hello." in game.join("Cy", room=YARD).do("south")) == runs


@pytest.mark.parametrize("language", [ROM, "dg"])
def test_roms_speech_programs_heed_tells_and_no_mobs(language):
    game, ann = stage(
        trigger(BUTLER, "speech", "say Indeed.", argument="tea", number=0, language=language),
        trigger(MOUSE, "command", "say tea", argument="poke"),
    )
    game.mob(MOUSE, HALL)
    assert "Indeed." in ann.do("say tea")
    assert ("Indeed." in ann.do("tell butler tea")) == (language == ROM)
    assert ("Indeed." in ann.do("poke")) == (language != ROM)
    assert "Indeed." not in ann.do("tell butler coffee")


def test_an_enter_trigger_runs_with_the_walker_inside_and_unannounced():
    _, ann = stage(trigger(YARD, "enter", "%echo% %actor.room.name% %self.people.name%"))
    assert ann.do("north").startswith("Yard Ann\nYard")


def test_an_enter_trigger_that_returns_0_puts_the_walker_back():
    game, ann = stage(trigger(YARD, "enter", "%send% %actor% No.\nreturn 0"))
    bob = game.join("Bob", room=YARD)
    assert (ann.do("north"), bob.read(), ann.player.room.id) == ("No.", "", HALL)


def test_a_walker_whom_an_enter_trigger_sends_on_sees_where_they_end_up():
    _, ann = stage(trigger(YARD, "enter", "%teleport% %actor% 50"))
    assert ann.do("north").split("\n")[0] == "Isle"


@pytest.mark.parametrize(("result", "ends_in"), [(0, HALL), (1, YARD)])
def test_an_entry_trigger_can_turn_its_mob_back(result, ends_in):
    game, ann = stage(
        trigger(BUTLER, "entry", f"%recho% 1 In the %self.room.name%.\nreturn {result}"),
        trigger(BUTLER, "command", "north", argument="shoo"),
    )
    assert ann.do("shoo").count("In the Yard.") == 1
    assert game.butler.room.id == ends_in


def test_weight_is_the_bodys():
    game, ann = stage(trigger(HALL, "command", "%echo% %actor.weight%", argument="frob"))
    game.item(HAT, ann.player)
    assert ann.do("frob") == "150"
