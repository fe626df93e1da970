import pytest

from tests.support.stage import BUTLER, HAT, WAND, play, stage, trigger


def shown(script, **options):
    game, seen = play(script, **options)
    assert game.problems == []
    return seen


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3", "7"),
        ("(1 + 2) * 3", "9"),
        ("10 - 3 - 2", "9"),
        ("-7 / 2", "-3"),
        ("(-7) / 2", "-3"),
        ("7 / 0", "0"),
        ("10 > 9", "1"),
        ("b10 > b9", "0"),
        ("007 == 7", "1"),
        ("Hat == hAT", "1"),
        ("top hat /= HAT", "1"),
        ("hat /= %nothing%", "0"),
        ("!%nothing% && !0 && word", "1"),
        ("0 || 0 && 1", "0"),
        ('"a + b"', '"a + b"'),
        ("9999999999 * 9999999999", str(2**63 - 1)),
        ("<bright-red>red</>", "red"),
    ],
)
def test_expressions(expression, value):
    assert shown(f"eval x {expression}\n%echo% %x%") == value


@pytest.mark.parametrize(
    ("script", "seen"),
    [
        ("if 0\nA\nelseif 1\nB\nelse\nC\nend\nD", "BD"),
        ("if 0\nif 1\nA\nelse\nB\nend\nelse\nC\nendif", "C"),
        ("if 1\nA", "A"),
        ("if 0\nA", ""),
        ("A\nend\ndone\nelse\nB\nhalt\nC", "AB"),
        ("switch 2\ncase 1\nA\ncase 2\nB\ncase 3\nC\nbreak\ndefault\nD\ndone\nE", "BCE"),
        ("switch x\ncase 1\nA\nbreak\ndefault\nB\ndone", "B"),
        ("switch x\ncase 1\nA\ndone\nB", "B"),
        ("while %i% < 3\nA\neval i %i% + 1\ndone\nB", "AAAB"),
        ("while 1\nA\nif 1\nbreak\nend\ndone\nB", "AB"),
        ("* A\n\n   IF(1)\r\n\tB\r\nEND\r\n", "B"),
    ],
)
def test_blocks(script, seen):
    rows = [f"%echo% {r.strip()}" if r.strip() in set("ABCDE") else r for r in script.split("\n")]
    assert shown("\n".join(rows)).replace("\n", "") == seen


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("%ACTOR.Name% %actor.is_pc% %actor.vnum% %actor.class%", "Ann 1 -1 Warrior"),
        ("%actor.room.north(vnum)% %self.down(bits)% %self.north%", "2 DOOR CLOSED NOBITS"),
        ("%self.north(room).name%, %self.id%", "Yard, 50001"),
        ("%self.people.name% then %self.people.next_in_room.hisher%", "Ann then his"),
        ("%findmob.1(10)% %findmob.1(-1)% %people.1% %findobj.1(20)%", "1 1 2 0"),
        ("%exists.mob(butler)% %exists.obj(butler)% %exists.mob(11)%", "1 0 0"),
        ("100%% and 50% off%nothing.at.all%", "100% and 50% off"),
        ("%cmd.mudcommand% %random.1% %random.0%", "frob 1 0"),
        ("%actor.gold(5)% %actor.gold(-9999)% %actor.align(2000)%", "5 0 1000"),
        ("%actor.hunger(3)% %actor.thirst(-1)% %actor.pos(sit)%", "3 -1 Sitting"),
        ("%actor.class(magic user)% %actor.title(the Bold)%", "Magic User the Bold"),
        ("x%actor.password_hash%%actor.__class__%%actor.rights%", "x"),
    ],
)
def test_fields(text, value):
    assert shown(f"nop %actor.gold(-9999)%\n%echo% {text}").lower() == value.lower()


def test_text_fields():
    script = "%echo% [%arg.car%|%arg.cdr%|%arg.strlen%|%arg.charat(2)%|%arg.car.mudcommand%]"
    assert shown(script, typed="l.k at it") == "[l.k|at it|9|.|l.k]"
    assert shown(script, typed="lo x") == "[lo|x|4|o|look]"


def test_eval_expands_twice():
    script = (
        "set w[2] pear\nset i 2\nset x %%w[%i%]%%\neval y %x%\neval z %%random.1%\n%echo% %y%%z%"
    )
    assert shown(script) == "pear1"


def test_an_items_values_are_its_live_ones():
    game, seen = play("osetval 2 4\n%echo% %self.val1% %self.val2% %self.type%", on=WAND)
    assert seen == "5 4 WAND"
    assert next(iter(game.ann.player.items)).proto.magic.charges == 4


def test_globals_last_and_locals_do_not():
    game, seen = play("eval a %a% + 1\neval b %b% + 1\nglobal b\n%echo% %a% %b%")
    assert (seen, game.ann.do("frob")) == ("1 1", "1 2")


def test_a_context_keeps_globals_apart():
    game, _ = play("context %actor.id%\neval n %n% + 1\nglobal n\n%send% %actor% %n%")
    assert game.join("Bob").do("frob") == "1"
    assert game.ann.do("frob") == "2"


def test_a_variable_of_the_whole_game_is_found_in_its_context():
    assert shown("context 7\nset x yes\nremote x %global%\n%echo% %global.x%") == "yes"


def test_a_variable_is_not_hidden_by_a_field_that_only_mobprograms_have():
    assert shown("set immune yes\nremote immune %actor.id%\n%echo% %actor.immune%") == "yes"


def test_remote_and_rdelete():
    script = """set seen yes
        remote seen %actor.id%
        remote seen %global%
        %echo% [%actor.seen% %actor.varexists(seen)% %global.seen%]
        rdelete seen %actor.id%
        %echo% %actor.varexists(seen)%"""
    assert shown(script) == "[yes 1 yes]\n0"


@pytest.mark.parametrize(("wait", "seconds"), [("20", 2), ("3 sec", 3), ("1 t", 75)])
def test_waits(wait, seconds):
    game, seen = play(f"%echo% one\nwait {wait}\n%echo% two")
    game.wait(seconds - 0.5)
    assert (seen, "two" in game.ann.read()) == ("one", False)
    game.wait(0.6)
    assert "two" in game.ann.read()


@pytest.mark.parametrize("time", ["3:00", "0300", "03:30"])
def test_wait_until(time):
    game, _ = play(f"wait until {time}\n%echo% It is %time.hour%.")
    game.wait(24 * 75)
    assert "It is 3." in game.ann.read()


def test_a_waiting_trigger_does_not_start_again():
    game, _ = play("wait 5 s")
    assert "no command 'frob'" in game.ann.do("frob")


def test_load_wear_and_purge():
    game, seen = play("%load% obj 20 %actor% head\n%echo% %actor.eq(6).shortdesc%\n%purge% butler")
    assert seen == "A top hat"
    assert not game.butler.present


def test_doors():
    game, _ = play("%door% 1 east room 50\n%door% 1 east flags abc\n%door% 1 east name hatch")
    assert "hatch to the east is locked" in game.ann.do("open hatch")
    game, _ = play("%door% 1 north purge")
    assert game.ann.do("north") == "You cannot go that way."


def test_at_does_not_spoil_what_the_mob_is_in_the_middle_of():
    game, ann = stage(trigger(BUTLER, "receive", "%at% 2 say Boo.\n%at% 2 %echo% A thud."))
    bob = game.join("Bob", room=2)
    game.item(HAT, ann.player)
    assert ann.do("give hat butler") == "You give a top hat to the butler."
    assert bob.read() == 'The butler says, "Boo."\nA thud.'


def test_damage_to_exactly_nothing_spares_a_life():
    game, _ = play("%damage% %actor% %actor.hitp%")
    assert game.ann.player.health == 1
    assert "You have been killed" in play("%damage% %actor% 9999")[1]


def test_spells_and_affects():
    script = """dg_cast 'sanc' %actor%
        dg_affect %actor% str 2 1
        dg_affect %actor% infra on 1
        %echo% %actor.affect(sanct)%%actor.affect(infravision)%"""
    game, seen = play(script)
    player = game.ann.player
    assert seen.endswith("11")
    assert player.stat("strength") == player.base["strength"] + 2
    game.wait(76)
    assert player.stat("strength") == player.base["strength"]


def test_transforming():
    game, _ = play("%transform% 21", on=HAT)
    assert "a bun" in game.ann.do("inventory").lower()
    assert game.ann.do("frob") == ""
    game, seen = play("%transform% 11\nsay Eek.", on=BUTLER)
    assert (seen, game.butler.proto.id) == ('A mouse says, "Eek."', BUTLER)


def test_attach_and_detach():
    game, ann = stage(
        trigger(BUTLER, "command", "detach 100 %self.id%\nattach 101 %self.id%", argument="frob"),
        trigger(BUTLER, "command", "say Second.", argument="frob", loose=True),
    )
    assert (ann.do("frob"), ann.do("frob")) == ("", 'The butler says, "Second."')
    assert game.world.catalog.mobs[BUTLER].triggers == (100,)
