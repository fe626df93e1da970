import pytest

from mudserv.engine.world.world import MAX_GOLD
from mudserv.game.clans.records import Clans, Rank
from mudserv.testing import TestGame
from tests.support.audit import Audit
from tests.support.clans import found_iron
from tests.support.stage import HALL, stage, trigger
from tests.support.store_world import after_crash, load, log_in
from tests.support.village import VILLAGE


@pytest.fixture
def iron(game, ann, bob):
    """Ann leads it, and Bob is a recruit. Cy is in no clan."""
    found_iron(ann, bob)
    ann.player.gold = bob.player.gold = 100
    return game.world.part(Clans).named("iron")


def test_founding_takes_a_level_and_a_free_plain_name(ann, cy, iron):
    assert "must be level 10" in cy.do("clan found Oak")
    cy.player.level = 10
    assert cy.do("clan found IRON") == "'IRON' is taken."
    assert cy.do("clan found Oak the iron hand") == "'the iron hand' is taken."
    assert cy.do("clan found Admin") == "'Admin' is taken."
    assert cy.do("clan found <red>").startswith("A tag has")
    assert "already" in ann.do("clan found Oak")
    assert "The Iron Hand" in cy.do("clan")


def test_only_the_invited_can_join_and_an_invitation_waits_for_the_absent(game, ann, bob, cy, iron):
    assert "has not invited you" in cy.do("clan join iron")
    assert bob.do("clan invite cy") == "That takes the rank of officer."
    ann.do("clan invite cy")
    assert cy.do("clan decline iron", "clan join iron").endswith("has not invited you.")
    cy.do("quit")
    ann.do("clan invite cy")

    cy = log_in(after_crash(game, VILLAGE), "Cy")
    assert "The Iron Hand invites you" in cy.read()
    assert cy.do("clan join iron") == "[Iron] Cy has joined."
    assert "leader: Ann\nrecruit: Bob, Cy" in cy.do("clan")


def test_a_full_clan_takes_no_more():
    game = TestGame(VILLAGE, rules={"clans": "most_members = 1"})
    ann, bob = game.join("Ann"), game.join("Bob")
    found_iron(ann, bob)

    assert bob.do("clan join iron") == "The Iron Hand is full."


def test_each_can_act_only_on_those_below(ann, bob, cy, iron):
    ann.do("clan promote bob", "clan promote bob", "clan invite cy")
    cy.do("clan join iron")

    assert bob.do("clan expel ann") == "You do not outrank Ann."
    assert bob.do("clan demote cy") == "There is no lower rank."
    assert bob.do("clan promote cy") == "[Iron] Cy now has the rank of member."
    assert bob.do("clan promote cy") == "That takes the rank of leader."
    assert bob.do("clan motto Mine", "clan disband iron").count("rank of leader") == 2
    bob.do("clan expel cy")
    assert "You have been expelled" in cy.read()


def test_a_clan_always_has_a_leader(game, ann, bob, iron):
    assert "only leader" in ann.do("clan leave")
    ann.do("clan title leader Warlord", "clan motto <red>Ours", "quit")
    game.turn(game.world.delete_player, load(game, "Ann"))

    assert '"<red>Ours"\nWarlord: Bob' in bob.do("clan")


def test_who_shows_the_tag(cy, iron):
    assert [line.count("Iron") for line in cy.do("who").split("\n")[:3]] == [1, 1, 0]


def test_the_channel_reaches_members_alone_and_heeds_ignores_and_mutes(game, ann, bob, cy, iron):
    cy.read()
    assert ann.do("ct <b>rally") == "[Iron] You: <b>rally"
    assert (bob.read(), cy.read()) == ("[Iron] Ann: <b>rally", "")
    bob.do("ignore ann")
    ann.do("clan talk again")
    assert bob.read() == ""

    game.join("Olga", role="admin").do("mute ann")
    for line in ("ct hello", "clan motto hello", "clan title member hello"):
        assert ann.do(line) == "Staff have muted you."


def test_the_treasury_neither_makes_nor_loses_a_coin(game, ann, bob, cy, iron, make):
    make("sword", 1)
    audit = Audit(game.world)

    assert bob.do("clan deposit 60 coins") == "[Iron] Bob deposits 60 coins."
    assert "only 40" in bob.do("clan deposit 41")
    assert "Give an amount" in bob.do("clan deposit -5")
    assert "rank of officer" in bob.do("clan withdraw 1")
    assert ann.do("clan withdraw 61") == "The treasury holds 60 coins."
    ann.do("clan withdraw 10")
    assert "treasury" not in cy.do("clan info iron")
    audit.check()

    later = after_crash(game, VILLAGE)
    assert (load(later, "Ann").gold, load(later, "Bob").gold) == (110, 40)
    assert later.world.part(Clans).named("iron").treasury == 50

    assert "cannot be undone" in ann.do("clan disband")
    ann.do("clan disband iron")
    assert ann.player.gold == 160 and "no clan" in bob.do("clan leave")
    audit.check()


def test_a_full_purse_or_a_failing_disk_leaves_the_treasury_as_it_was(game, ann, iron):
    ann.do("clan deposit 50")
    ann.player.gold = MAX_GOLD
    assert ann.do("clan withdraw 1", "clan disband iron").count("cannot hold") == 2
    assert "cannot hold" in ann.do(f"clan deposit {MAX_GOLD}")

    game.world.tracker.failure = "disk full"
    lines = (
        "clan deposit 1",
        "clan motto x",
        "clan promote bob",
        "clan expel bob",
        "clan invite cy",
    )
    assert all("cannot save" in ann.do(line) for line in lines)
    assert (iron.treasury, iron.motto, iron.invited, [*iron.members.values()]) == (
        50,
        "",
        [],
        [3, 0],
    )


def test_staff_can_enroll_and_dissolve(game, ann, cy, iron):
    olga = game.join("Olga", role="admin")
    ann.do("clan deposit 7")

    olga.do("enroll cy iron leader", "enroll bob none")
    assert "leader: Ann, Cy\nThe treasury" in cy.do("clan")
    assert "get 7 coins" in olga.do("dissolve iron")
    assert not after_crash(game, VILLAGE).world.part(Clans).by_id


def test_a_script_reads_the_tag():
    _, ann = stage(trigger(HALL, "command", "%echo% (%actor.clan%)", argument="frob", number=7))

    assert ann.do("frob") == "()"
    found_iron(ann)
    assert ann.do("frob") == "(Iron)"


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        (["clan invite cy", "clan"], "Invited: Cy"),
        (["clan invite cy", "clan invite cy"], "have been invited, already."),
        (["clan invite bob"], "They are a member"),
        (["clan invite cy", "clan expel cy"], "Cy is no longer invited."),
        (["clan expel cy"], "Cy is not in your clan."),
        (["clan motto Hold fast"], "The motto is set."),
        (["clan motto " + "x" * 300], "characters at most."),
        (["clan dance"], "Try clan with one of: list, info,"),
        (["clan invite"], "Try: clan invite NAME"),
    ],
)
def test_what_a_leader_is_told(ann, iron, typed, told):
    assert told in ann.do(*typed)


def test_an_outsider_can_read_about_a_clan_but_not_decline_what_was_not_offered(cy, iron):
    assert cy.do("clan info iron").startswith("The Iron Hand [Iron]")
    assert cy.do("clan decline iron") == "There is no such invitation."
    cy.player.level = 10
    assert cy.do("clan found Oak The <red> Oak").startswith("A clan's name has")


def test_an_invitation_is_told_at_once_unless_the_officer_is_ignored(ann, cy, iron):
    cy.do("ignore ann")
    assert ann.do("clan invite cy") == "Cy is ignoring you."
    cy.do("ignore ann")
    ann.do("clan invite cy")
    assert "The Iron Hand invites you" in cy.read()


def test_nobody_is_enrolled_in_two_clans(game, bob, iron):
    clans = game.world.part(Clans)
    game.turn(lambda: clans.enroll(clans.create("The Oak", "Oak"), bob.player.id, Rank.LEADER))
    assert bob.player.id not in iron.members
