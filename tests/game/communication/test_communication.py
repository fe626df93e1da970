import pytest

from mudserv.engine.world import Role
from mudserv.game.characters.roles import appoint
from mudserv.game.communication import channels
from mudserv.game.communication.socials import socials_of
from tests.support.store_world import log_in


@pytest.mark.parametrize(
    ("typed", "actor", "target", "bystander"),
    [
        ("'<red>{x}", 'You say, "<red>{x}"', 'Ann says, "<red>{x}"', None),
        (":nods.", "Ann nods.", "Ann nods.", None),
        ("emote 's hat slips.", "Ann's hat slips.", "Ann's hat slips.", None),
        ("gos hi", 'You gossip, "hi"', 'Ann gossips, "hi"', None),
        (".hi", 'You gossip, "hi"', 'Ann gossips, "hi"', None),
        ("...", "You trail off.", "Ann trails off.", None),
        ("shout hi", 'You shout, "hi"', 'Ann shouts, "hi"', None),
        (
            "whisper bob psst",
            'You whisper to Bob, "psst"',
            'Ann whispers to you, "psst"',
            "Ann whispers something to Bob.",
        ),
        ("doff bob", "You doff at Bob.", "Ann doffs their cap.", "Ann doffs at Bob."),
        ("doff", "Whom do you want to doff?", "", None),
        ("bow", "You bow like a villager.", "Ann bows at Ann.", None),
    ],
)
def test_who_hears_what(ann, bob, cy, typed, actor, target, bystander):
    assert (ann.do(typed), bob.read(), cy.read()) == (actor, target, bystander or target)


def test_every_social_can_be_used_in_every_way(game, ann, make):
    make("sword", ann)
    socials = socials_of(game.world)
    assert len(socials) >= 100
    for name in socials:
        assert (
            game.scheduler.dispatcher.verbs(ann.player.rights).by_name[name].topic == "socials"
        ), name
        for at in ("", "bob", "me", "sword", "nobody"):
            assert ann.do(f"{name} {at}")


def test_a_shout_stays_in_its_zone_and_walls_stop_all(ann, bob, cy, put_in):
    put_in(20, bob), put_in(4, cy)
    ann.do("shout a", "gossip b")
    assert (bob.read(), cy.read()) == ('Ann gossips, "b"', "")
    assert cy.do("gossip c") == "The walls here swallow your words."


def test_a_channel_remembers_and_can_be_turned_off(game, ann, bob):
    bob.do("toggle gossip")
    for number in range(60):
        ann.do(f"gossip {number}")
    assert bob.read() == ""
    game.wait(120)
    history = bob.do("history").splitlines()
    assert (len(history), history[-1]) == (50, '(2 minutes ago) Ann gossips, "59"')
    assert bob.do("gossip back").startswith("You turn gossip back on.")


def test_wiznet_follows_the_role(game, ann, bob):
    dee = game.join("Dee", role="admin")
    game.turn(appoint, game.world, bob.player, Role.BUILDER)
    bob.read()
    dee.do("wiznet one")
    assert (ann.read(), bob.read()) == ("", "[wiznet] Dee: one")
    game.turn(appoint, game.world, bob.player, Role.PLAYER)
    bob.read()
    dee.do("wiznet two")
    assert bob.read() == ""
    assert "no such channel" in bob.do("history wiznet")


def test_ignoring_covers_every_way_of_pestering(game, ann, bob, cy, make):
    make("key", ann)
    bob.do("ignore ANN", "ignore @cedar")
    for typed in ("say a", ":b", "shout c", "gossip d", "bow"):
        ann.do(typed)
        assert cy.read()
    for typed in ("tell bob e", "whisper bob f", "doff bob", "give key bob"):
        assert "ignoring you" in ann.do(typed)
    game.turn(channels.relay, game.world, "gossip", "Eve@Cedar", "g")
    assert bob.read() == ""
    assert "Nothing has been said" in bob.do("gossip")
    assert bob.do("ignore") == "You are ignoring: Ann, @cedar"
    bob.do("ignore ann"), ann.do("say h")
    assert bob.read() == 'Ann says, "h"'


def test_afk(ann, bob):
    bob.do("afk tea")
    assert str(bob.prompt).startswith("[afk]<")
    assert ann.do("tell bob hi").count("tea") == 1
    assert bob.do("afk") == "You are back."


def test_mail_waits_for_one_who_is_away(game, ann, bob, make):
    bob.do("quit")
    assert ann.do("mail bob") == "Letters are sent from a post office."
    make("postman", 1)
    assert ann.do("mail zed") == "There is no player called 'zed'."
    assert ann.do("mail BOB Geese", "They <red>bite.", "/s").endswith("to Bob is on its way.")
    bob = log_in(game, "Bob")
    game.turn(game.world.place, bob.player, game.world.rooms[2])
    bob.read()
    assert bob.do("mail") == "A post office holds 1 letter for you."
    assert "You collect 1 new letter." in bob.do("s", "mail")
    assert bob.do("mail read 1") == "Geese\nFrom Ann, just now\n\nThey <red>bite."
    ann.read(), bob.do("mail reply 1", "Ow.", "/s")
    assert ann.read() == "You have 1 letter waiting. Type mail."
    assert ann.do("mail read").startswith("Re: Geese")
    assert bob.do("mail delete 1", "mail").endswith("You have no mail.")


def test_one_sender_cannot_fill_a_mailbox(ann, cy, make):
    make("postman", 1)
    for _ in range(10):
        ann.do("mail bob", "Again.", "/s")
    assert "no room" in ann.do("mail bob")
    assert "on its way" in cy.do("mail bob", "Once.", "/s")


def test_a_board(ann, bob, make):
    assert ann.do("board") == "You see no board here."
    make("board", 1)
    ann.do("write Lost goose", "Answers to nothing.", "/s")
    assert bob.read() == "Ann pins up a message."
    assert "1  Lost goose  Ann   just now" in bob.do("look board")
    assert bob.do("read 1").endswith("Answers to nothing.")
    assert bob.do("remove 1") == "Only its author, or staff, can take that down."
    assert ann.do("remove 1", "read 1") == "You take the message down.\nThere is nothing there yet."


def test_the_editor(ann, make):
    make("board", 1)
    ann.do("write Draft")
    assert "blank" in ann.do("/s")
    ann.do("scrap", "/c", "one", "three", "//four", "/i 2 two", "/e 1 One", "five", "/d")
    assert ann.do("/l") == " 1] One\n 2] two\n 3] three\n 4] /four"
    assert ann.do("/f") == " 1] One two three /four"
    assert ann.do("/d 7") == "There is no line 7."
    assert ann.do("x" * 3990) == "That would pass 4,000 characters."
    assert "/s" in ann.do("/h")
    assert ann.do("/a", "read 1") == "Abandoned. Nothing was saved.\nThere is nothing there yet."


def test_reports_reach_staff_and_only_staff(game, ann):
    dee = game.join("Dee", role="builder")
    ann.do("typo Gese")
    assert dee.read() == "[wiznet] Report 1, from Ann: typo: Gese"
    assert "Gese" not in ann.do("reports")
    assert dee.do("reports") == "#1 typo from Ann in room 1, just now: Gese"
    dee.do("reports close 1"), ann.do("idea More geese")
    assert dee.do("reports ideas").startswith("#2 idea")


def test_the_operator_edits_the_news(game, ann):
    original = ann.do("news")
    dee = game.join("Dee", role="admin")
    dee.do("notice news", "/c", "<bold>Geese</> sighted.", "/s")
    assert ann.do("news") == "Geese sighted."
    assert "no command" in ann.do("notice news")
    dee.do("notice news reset")
    assert ann.do("news") == original
