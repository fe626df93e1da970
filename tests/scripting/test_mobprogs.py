import pytest

from mudserv.engine.content.terms import Language
from mudserv.scripting.language.compiler import compile_script
from tests.support.stage import BUN, BUTLER, HAT, MOUSE, YARD, stage, trigger

MERC, ROM = "merc_mobprog", "rom_mobprog"


def on_hello(script, language, *more):
    speech = trigger(BUTLER, "speech", script, argument="hello", number=0, language=language)
    game, ann = stage(speech, *more)
    game.item(HAT, ann.player)
    game.ann = ann
    seen = ann.do("say hello").split("\n")[1:]
    assert game.problems == []
    return game, seen


@pytest.mark.parametrize(
    ("language", "condition", "holds"),
    [
        (MERC, "ispc($n)", True),
        (MERC, "isnpc( $n )", False),
        (MERC, "isnpc($t)", False),
        (MERC, "rand(100)", True),
        (MERC, "rand(0)\nor level($n) == 1", True),
        (MERC, "level($n) > 18", False),
        (MERC, "level($t) < 18", False),
        (MERC, "name($n) == Ann", True),
        (MERC, "name($n) != Ann", False),
        (MERC, "position($i) == 7", True),
        (MERC, "sex($i) == 1", True),
        (MERC, "inroom($r) == 1", True),
        (MERC, "number($i) == 10", True),
        (MERC, "class($n) == 3", True),
        (MERC, "isaffected($n) & 128", False),
        (MERC, "isfollow($n)", False),
        (ROM, "carries $n 20\nand carries $n 'hat'", True),
        (ROM, "wears $n hat", False),
        (ROM, "ispc $n\nor rand 0\nand isevil $n", False),
        (ROM, "players == 1\nand mobs < 1\nand order == 0", True),
        (ROM, "mobhere butler\nand mobexists 10", True),
        (ROM, "objhere 20", False),
        (ROM, "pos $n standing\nand class $n warrior\nand act $i sentinel", True),
        (ROM, "hpcnt $i >= 100\nand align $n > -1001", True),
        (ROM, "istarget $n\nand hastarget $i", True),
        (ROM, "isdelay $i", False),
        (ROM, "has $n other\nand grpsize $n == 0\nand clones == 0", True),
        (ROM, "uses $n other\nor imm $i fire\nor has $n drink", False),
    ],
)
def test_checks(language, condition, holds):
    _, seen = on_hello(f"if {condition}\nmpecho yes\nelse\nmpecho no\nendif", language)
    assert seen == ["yes" if holds else "no"]


def test_substitutions_and_words_that_dg_would_take():
    script = "mpechoat $n $I tips $l hat to $n: 10%, $$5, %self%.\nsay Hi $n.\nbreak\nsay No."
    assert on_hello(script, MERC)[1] == [
        "The butler tips his hat to Ann: 10%, $5, %self%.",
        'The butler says, "Hi Ann."',
    ]


def test_rom_commands():
    script = """mob oload 21
        give bun $n
        mob remove $n 20
        mob at 2 mob mload 11
        mob damage $n 999 999
        mob call 101 $n
        mob delay 1"""
    game, seen = on_hello(
        script,
        ROM,
        trigger(BUTLER, "", "mob echo Called for $n.", language=ROM, loose=True),
        trigger(BUTLER, "delay", "mob transfer $q 2", language=ROM),
    )
    player = game.ann.player
    assert seen == ["The butler gives you a bun.", "Called for Ann."]
    assert ([item.proto.id for item in player.items], player.health) == ([BUN], 1)
    game.wait(4.1)
    assert player.room.id == YARD
    assert [mob.proto.id for mob in player.room.mobs] == [MOUSE]


def test_give_exit_and_kill_programs():
    game, ann = stage(
        trigger(BUTLER, "receive", "say Ah, $O.\nmob junk hat", argument="hat", language=ROM),
        trigger(BUTLER, "leave", "say Not north.", argument="0", language=ROM),
        trigger(BUTLER, "attacked", "say Really!", language=ROM),
    )
    hat = game.item(HAT, ann.player)
    game.item(BUN, ann.player)
    assert "says" not in ann.do("give bun butler")
    assert ann.do("give hat butler").endswith('"Ah, a top hat."')
    assert not hat.present
    assert ann.do("north") == 'The butler says, "Not north."'
    assert "Really!" in ann.do("kill butler")


def test_mistakes_name_their_lines():
    source = "if sunny($n)\nmpdance\nendif\nor rand(5)\nif level $n\nendif"
    assert compile_script(source, Language.MERC_MOBPROG).problems == (
        (1, "there is no check called 'sunny($n)'"),
        (2, "there is no mob command called 'mpdance'"),
        (4, "or has no if"),
        (5, "level needs a comparison, such as > 5"),
    )
