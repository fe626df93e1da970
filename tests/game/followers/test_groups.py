from mudserv.game.combat.death import kill
from mudserv.game.display.views import Party
from mudserv.game.followers.pets import adopt_pet, pets_of
from tests.support.yard import LANE


def test_following_and_grouping_are_told_to_all(game):
    ann, bob, cy = game.hero("Ann"), game.hero("Bob"), game.hero("Cy")
    assert ann.do("group bob") == "Bob must follow you first."
    assert bob.do("follow ann") == "You now follow Ann."
    assert ann.do("follow bob") == "You would only go round in circles."
    assert ann.do("group bob") == "Bob joins your group."
    assert bob.read() == "You join Ann's group."
    assert cy.read() == "Bob now follows Ann.\nBob joins Ann's group."
    ann.do("north")
    assert bob.player.room.id == LANE


def test_a_group_fights_together_and_shares_the_spoils(game):
    ann, bob = game.hero("Ann"), game.hero("Bob")
    game.group(ann, bob)
    game.beast(gold="10")
    ann.do("kill rat")
    game.wait(15)
    assert "You join the fight at Ann's side." in bob.read()
    assert [(each.player.experience, each.player.gold) for each in (ann, bob)] == [(32, 5)] * 2


def test_without_autoassist_one_stays_out_of_it(game):
    ann, bob = game.hero("Ann"), game.hero("Bob")
    game.group(ann, bob)
    game.beast(health="100")
    bob.do("autoassist")
    ann.do("kill rat")
    game.wait(6)
    assert bob.player.opponent is None


def test_a_veteran_cannot_carry_a_newcomer_through_easy_kills(game):
    ann, bob = game.hero("Ann", level=30), game.hero("Bob")
    game.group(ann, bob)
    game.beast(level=10, health="1")
    ann.do("kill rat")
    assert "You learn nothing from that." in bob.read()


def test_the_party_view_follows_health_whereabouts_and_membership(game):
    ann, bob = game.hero("Ann"), game.hero("Bob")
    game.group(ann, bob)
    game.hurt(bob.player, 7)
    assert ann.state(Party).members[1].percents[0] == ("health", 20)
    bob.do("north")
    assert ann.state(Party).members[1].room is None
    ann.do("north")
    assert ann.state(Party).members[1].room == LANE
    bob.do("follow self")
    assert ann.state(Party).members == bob.state(Party).members == ()


def test_the_lead_passes_on_when_the_leader_quits(game):
    ann, bob, cy = game.hero("Ann"), game.hero("Bob"), game.hero("Cy")
    game.group(ann, bob, cy)
    ann.do("quit")
    assert "Bob now leads the group." in cy.read()
    assert (cy.player.leader, bob.player.leader) == (bob.player, None)


def test_gtell_reaches_the_group_alone_and_stays_text(game):
    ann, bob, cy = game.hero("Ann"), game.hero("Bob"), game.hero("Cy")
    game.group(ann, bob)
    bob.do("north")
    cy.read()
    assert ann.do("gt <red>{hi}") == 'You tell the group, "<red>{hi}"'
    assert (bob.read(), cy.read()) == ('Ann tells the group, "<red>{hi}"', "")


def test_split_loses_no_coin(game):
    ann, bob, cy = game.hero("Ann"), game.hero("Bob"), game.hero("Cy")
    game.group(ann, bob, cy)
    ann.player.gold = 10
    assert ann.do("split 11") == "You have only 10 coins."
    assert ann.do("split -3") == "It takes at least one coin."
    assert ann.do("split 10") == "You split 10 coins: 3 coins each."
    assert [each.player.gold for each in (ann, bob, cy)] == [4, 3, 3]


def test_a_pet_obeys_its_master_alone_and_earns_them_the_kill(game):
    ann, bob = game.hero("Ann"), game.hero("Bob")
    game.turn(adopt_pet, game.world, ann.player, game.beast("dog", level=20))
    game.beast()
    assert "will take your orders" in bob.do("order dog sit")
    assert "A dog cannot do that just now." in ann.do("order dog north")
    ann.do("order dog kill rat")
    game.wait(8)
    assert ann.player.experience == 54


def test_a_pet_leaves_and_returns_with_its_owner_until_it_dies(game):
    ann, dog = game.hero(), game.beast("dog")
    player = ann.player
    game.turn(adopt_pet, game.world, player, dog)
    rake = game.thing("rake", player)
    ann.do("give rake dog", "quit")
    assert (dog.present, rake.holder) == (False, player)

    ann = game.come_back()
    (dog,) = pets_of(ann.player)
    game.turn(kill, game.world, dog)
    ann.do("quit")
    assert pets_of(game.come_back().player) == []
