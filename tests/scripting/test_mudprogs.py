"""SMAUG's programs, on mobs, items and rooms."""

import pytest
from msgspec.structs import replace

from mudserv.engine.content.terms import Condition, Language, Stat
from mudserv.scripting.language.compiler import compile_script
from tests.support.stage import BUN, BUTLER, HALL, HAT, ISLE, MOUSE, YARD, stage, trigger


def program(on, types, script, **fields):
    return trigger(on, types, script, language="smaug_mudprog", **fields)


def on_hello(script, on=BUTLER):
    game, ann = stage(program(on, "speech", script, argument="hello", number=0))
    game.item(BUN, game.butler)
    seen = ann.do("say hello").split("\n")[1:]
    assert game.problems == []
    return game, ann, seen


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("mobinroom(10) == 1", True),
        ("mobinroom(11) > 0", False),
        ("mobinarea(10) == 1\nand mobinworld(10) == 1", True),
        ("mobinworld(11)", False),
        ("iscarrying($i) == 21\nand cansee($n)", True),
        ("iswearing($i) == 21", False),
        ("ovnuminv(21)", True),
        ("ovnumroom(21) >= 1", False),
        ("otypecarry(food) ==1", True),
        ("isaffected($n) == Flying", False),
        ("class($n) == Warrior", True),
        ("race($n) == Protocol Droid", False),
        ("guild($n) == Guild of Netters", False),
        ("guild($n) != Guild of Netters", True),
        ("ispkill($n)\nor hps($i) > 400", True),
        ("str($n) > 2\nand favor($n) < 300", True),
    ],
)
def test_checks(condition, holds):
    seen = on_hello(f"if {condition}\nmpecho Yes.\nelse\nmpe No.\nendif")[2]

    assert seen == ["Yes." if holds else "No."]


def test_short_forms_and_colors_of_echoes():
    script = "mea 0.$n _lbl For you.\nmer $n _red For the rest.\nmpat 1 mpecho *yel For all."

    assert on_hello(script)[2] == ["For you.", "For all."]


def test_harm_healing_and_passages():
    script = "mpdamage $n 5\nmprestore $n 2\nmpopenpassage 1 50 1\nmpclosepassage 1 0\nmpinvis"
    game, ann, _ = on_hello(script)
    unhurt = game.join("Bob").player.health

    assert ann.player.health == unhurt - 3
    assert {way: out.to for way, out in ann.player.room.exits.items()} == {"down": 3, "east": ISLE}


def test_a_room_speaks_and_hands_things_over_as_a_mob_would():
    script = (
        "if inroom($i) == 1\nsay Take it.\nmpoload 20\ngive hat $n\nmpoload 21\nmpjunk bun\nendif"
    )
    _, ann, seen = on_hello(script, on=HALL)

    assert seen == ["Hall says, 'Take it.'"]
    assert ([item.proto.id for item in ann.player.items], len(ann.player.room.items)) == ([HAT], 0)


def test_an_items_programs_run_after_the_deed():
    game, ann = stage(
        program(HAT, "wear", "mpechoat $n It bites!\nmpforce $n remove hat"),
        program(HAT, "examine", "mpechoat $n It looks back."),
    )
    game.item(HAT, ann.player)

    assert ann.do("wear hat").split("\n")[1] == "It bites!"
    assert not ann.player.worn
    assert ann.do("look hat").endswith("It looks back.")


def test_a_rooms_programs_see_comings_goings_and_deaths():
    game, ann = stage(
        program(HALL, "leave", "mpechoat $n Farewell."),
        program(YARD, "enter", "if inroom($n) == 2\nmpechoat $n Welcome.\nendif"),
        program(YARD, "death", "mpecho A bell tolls."),
    )
    seen = ann.do("north").split("\n")
    game.mob(MOUSE, YARD)
    fight = ann.do("kill mouse")
    game.wait(30)

    assert (seen[0], seen[-1], seen.count("Welcome.")) == ("Farewell.", "Welcome.", 1)
    assert "A bell tolls." in fight + ann.read()


def test_a_newcomer_is_advanced_once_by_a_mob_elsewhere():
    script = (
        "if level($r) == 1\nmpechoat 0.$r Well done.\n"
        "mpat 'old butler' mpforce 'old butler' mpat 0.$r mpadvance 0.$r 2\nendif"
    )
    game, ann = stage(program(HALL, "random", script, number=100))
    game.butler.proto = replace(game.butler.proto, keywords="butler old")
    game.turn(game.world.place, game.butler, game.world.room(YARD))
    game.wait(60)

    assert (ann.read().count("Well done."), ann.player.level, game.problems) == (1, 2, [])


def test_a_mob_advances_nobody_above_itself():
    game, ann, _ = on_hello("mpadvance $n\n" * 5)

    assert ann.player.level == game.butler.level + 1 < 6


def test_a_forced_mob_carries_out_the_script_command_itself():
    game, ann = stage(program(BUTLER, "speech", "mpforce mouse mpgoto 2", argument="go", number=0))
    mouse = game.mob(MOUSE, HALL)
    ann.do("say go")

    assert (mouse.room.id, game.butler.room.id, game.problems) == (YARD, HALL, [])


def test_a_line_is_handed_to_only_one_other_mob():
    script = "mpforce mouse mpforce butler mpecho Boo."
    game, ann = stage(program(BUTLER, "speech", script, argument="go", number=0))
    game.mob(MOUSE, HALL)

    assert "Boo." not in ann.do("say go")
    assert game.problems == ["one line can be handed to only one other mob"]


def test_a_pet_is_handed_no_script_command():
    game, ann = stage(program(BUTLER, "speech", "mpforce mouse mpgoto 2", argument="go", number=0))
    mouse = game.mob(MOUSE, HALL)
    mouse.leader, mouse.conditions = ann.player, frozenset({Condition.CHARMED})
    ann.do("say go")

    assert mouse.room.id == HALL


def test_another_mob_is_not_made_to_call_a_program():
    game, ann = stage(program(BUTLER, "speech", "mpforce mouse mpcall 1", argument="go", number=0))
    game.mob(MOUSE, HALL)
    ann.do("say go")

    assert game.problems == ["another mob cannot be made to call a program"]


def test_a_program_leaves_a_players_settings_alone():
    assert on_hello("mpforce $n config +brief\nmpforce $n say Hi.")[2] == ['You say, "Hi."']


def test_mpmset_sets_a_figure_and_does_not_add_to_it():
    script = "mpmset $n gold 70\nmpmset $n gold 70\nmpmset $n align -300\nmpmset self str 9"
    game, ann, _ = on_hello(script)

    assert (ann.player.gold, ann.player.alignment, game.butler.stat("strength")) == (70, -300, 9)


def test_mpmset_sets_an_attribute_whatever_is_worn():
    game, ann = stage(program(BUTLER, "speech", "mpmset $n str 12", argument="go", number=0))
    hat = game.item(HAT, ann.player)
    hat.proto = replace(hat.proto, modifiers={Stat.STRENGTH: 3})
    ann.do("wear hat")
    ann.do("say go")

    assert (ann.player.base[Stat.STRENGTH], ann.player.stat(Stat.STRENGTH)) == (12, 15)


@pytest.mark.parametrize("setting", ["gold", "gold lots", "hp 0", "mana -1", "thirst -1"])
def test_mpmset_refuses_a_value_that_makes_no_sense(setting):
    script = f"mpmset $n gold 70\nmpmset $n {setting}"
    game, ann = stage(program(BUTLER, "speech", script, argument="go", number=0))
    before = dict(ann.player.base)
    ann.do("say go")
    name, _, value = setting.partition(" ")

    assert game.problems == [f"{name} cannot be set to {value!r}"]
    assert (ann.player.gold, ann.player.base) == (70, before)


def test_a_trigger_sets_no_more_figures_than_mpmset():
    game, ann = stage(trigger(BUTLER, "speech", "mfigure %actor% level 9", argument="go", number=0))
    ann.do("say go")

    assert (ann.player.level, game.problems) == (1, ["a character has no figure called 'level'"])


def test_what_has_no_counterpart_is_named():
    problems = compile_script(
        "mposet hat wear 1\nmpmset $n race 3", Language.SMAUG_MUDPROG
    ).problems

    assert [each.message for each in problems] == [
        "there is no mob command called 'mposet'",
        "mpmset cannot set 'race'",
    ]
