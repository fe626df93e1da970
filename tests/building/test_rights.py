import pytest


@pytest.mark.parametrize(
    "line",
    [
        "redit 100 name Mine",
        "redit 100 description",
        "medit 100 delete",
        "medit 200 copy 101",
        "dig 100 north Mine",
        "link up 100",
        "link up 100 oneway",
        "unlink west",
        "redit 200 delete",
        "redit pet_room 100",
        "oedit 200 portal.to 100",
        "sedit new keeper=100",
        "sedit new products=100",
        "qedit new Easy reward=100",
        "zedit add resets mob 100 here",
        "zedit add resets mob 200 100",
        "zedit add resets put 200 100",
        "zedit add resets door 100 east locked",
        "load obj 100",
        "zreset 1",
        "tset room 100 x 1",
    ],
)
def test_a_builder_cannot_reach_outside_their_zones(site, bob, line):
    assert "not assigned to you" in bob.do(line)
    assert bob.do("edits all") == "No edits yet."


@pytest.mark.parametrize(
    "line",
    ["zedit new X", "zedit copy", "zedit numbers 200-999", "zedit closed yes", "wedit name X"],
)
def test_some_edits_are_for_admins(site, bob, line):
    assert "Only an admin" in bob.do(line)


def test_verbs_are_hidden_from_those_without_the_role(site, ann, bob):
    pat = site.game.join("Pat", room=200)
    ann.do("assign pat 2")
    assert "no command" in pat.do("redit name X")
    for line in ("assign bob 1", "zopen", "reload", "trust 1"):
        assert "no command" in bob.do(line)
    ann.do("force bob redit name Forced")
    assert site.diff() == []


def test_a_reset_that_an_admin_gave_them_cannot_be_bent(site, ann, bob):
    ann.do("zedit 2 add resets item 100 200 limit=1")
    assert "not assigned" in bob.do("zedit remove resets.4.limit")
    assert "Edit 2" in bob.do("zedit add resets.1 item 200 here")


def test_load_and_purge_work_only_inside_their_zones(site, bob):
    bob.do("west")
    assert "not assigned" in bob.do("load mob 200") and "not assigned" in bob.do("purge")


def test_rights_are_checked_again_when_the_editor_saves(site, ann, bob):
    bob.do("redit description", "Mine.")
    ann.do("unassign bob 2")
    assert "not assigned" in bob.do("/s")
    assert site.diff() == [] and "Mine." in bob.do("/l")


def test_undo_needs_the_same_rights(site, ann, bob):
    ann.do("redit name Common", "zclose 2", "unlink 200 west oneway")
    assert "not assigned" in bob.do("undo 1")
    assert "Only an admin" in bob.do("undo 2")
    assert "not assigned" in bob.do("undo 3")
    ann.do("undo")
    assert "undid" in bob.do("unlink west oneway", "undo")


def test_a_deleted_zones_builder_does_not_get_the_next_with_its_number(site, ann, bob):
    ann.do("zclose 2", "zedit 2 delete", "undo")
    assert ann.do("assign bob").endswith(": 2.")
    ann.do("zedit 2 delete", "zedit new 2 Vault")
    assert "not assigned" in bob.do("zedit 2 name Mine")


def test_a_builder_cannot_hide_the_games_own_help(site, bob):
    assert "outside this zone" in bob.do("hedit new look")


def test_mobs_stay_in_a_closed_zone(site, ann, bob):
    bob.do("load mob 200")
    ann.do("zclose 2", "goto 200", "force miller west")
    assert not site.world.rooms[100].mobs


@pytest.mark.parametrize(
    ("script", "reached"),
    [
        ("eval n 99 + 1\\n%load% obj %n%", lambda world: world.items_of[100]),
        ("%at% 100 %load% obj 200", lambda world: world.rooms[100].items),
        ("%teleport% Ann 201", lambda world: world.players["ann"].room.id == 201),
        ("%door% 100 east purge", lambda world: not world.rooms[100].exits),
    ],
)
def test_a_builders_script_reaches_outside_only_once_trusted(site, ann, bob, script, reached):
    bob.do("trigedit new T owner=room types=speech argument=go", f'trigedit script "{script}"')
    bob.do("redit add triggers 200", "say go")
    assert not reached(site.world)
    ann.do("trust 200")
    bob.do("say go")
    assert reached(site.world)


def test_an_admins_copy_of_a_builders_script_is_no_more_trusted(site, ann, bob):
    bob.do("trigedit new T owner=room types=speech argument=go", "redit add triggers 200")
    bob.do('trigedit script "%load% obj 100"')
    ann.do("zedit 2 copy", "goto 300", "say go")
    assert not site.world.items_of[100]
    ann.do("trust 300", "say go")
    assert site.world.items_of[100]


def test_outside_their_zones_a_builder_calms_only_their_own_fight(site, ann, bob):
    dragon, rival = site.game.mob(100, 100), site.game.mob(200, 100)
    for name in ("dragon", "miller"):
        ann.do(f"set {name} maxhealth 5000", f"restore {name}")
    ann.do("kill dragon")
    bob.do("west", "kill miller")
    assert rival.opponent is bob.player
    bob.do("peace")
    site.game.wait(3)
    assert dragon.opponent is ann.player
    assert rival.opponent is None and bob.player.opponent is None


def test_a_builder_cannot_delete_what_a_distant_zone_uses(site, ann, bob):
    ann.do("zedit new 5 Far", "zedit 5 add resets item 201 500", "link 500 up 202 oneway")
    assert "still needed" in bob.do("oedit 201 delete")
    assert "Zone 5 is not assigned" in bob.do("redit 202 delete")
    assert "deleted" in ann.do("redit 202 delete") and not site.world.rooms[500].exits
    ann.do("zedit 5 remove resets 1")
    assert "deleted" in bob.do("oedit 201 delete")


@pytest.mark.parametrize(
    "script",
    [
        "%purge% %actor.inventory%",
        "%force% pat junk crown",
        "oremove pat all",
        "nop %actor.inventory.cost(5)%",
        "nop %actor.gold(-5)%",
        "nop %actor.level(1)%",
        "nop %actor.str(-3)%",
    ],
)
def test_a_builders_script_takes_nothing_from_a_player_until_trusted(site, ann, bob, script):
    pat = site.game.join("Pat", room=200)
    site.game.item(100, pat.player)
    ann.do("set pat gold 50", "advance pat 5")
    bob.do("trigedit new T owner=room types=speech argument=go", f'trigedit script "{script}"')
    bob.do("redit add triggers 200")

    def estate():
        player = pat.player
        return player.gold, player.level, dict(player.base), [i.proto for i in player.items]

    before = estate()
    pat.do("say go")
    assert estate() == before and "can trust" in bob.read()
    ann.do("trust 200")
    pat.do("say go")
    assert estate() != before


def test_a_builders_script_may_take_back_their_own_item(site, bob):
    pat = site.game.join("Pat", room=200)
    site.game.item(200, pat.player)
    bob.do("trigedit new T owner=room types=speech argument=go", "redit add triggers 200")
    bob.do('trigedit script "%purge% %actor.inventory%"')
    pat.do("say go")
    assert not pat.player.items


def test_a_builder_cannot_carry_a_script_out_of_their_zones(site, ann, bob):
    bob.do("trigedit new T owner=item types=command argument=zot number=2")
    bob.do('trigedit script "%echo% Boom."', "oedit 200 add triggers 200", "load obj 200")
    assert "Boom." in bob.do("zot")
    assert "Boom." not in bob.do("west", "zot")
    ann.do("trust 200")
    assert "Boom." in bob.do("zot")
