import pytest

from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.world import Refused
from mudserv.game.followers import pets
from mudserv.game.staff.bans import Bans
from mudserv.game.staff.sanctions import WORDY_VERBS

FROZEN = "Staff have frozen you. You can do nothing until they thaw you."
MUTED = "Staff have muted you."


def test_the_frozen_can_do_nothing_by_any_route(game, owner, pat):
    owner.do("role pat admin")
    pat.do("alias x north", "follow olga", "description")
    assert owner.do("freeze pat").endswith("Pat is frozen.")
    for line in ("look", "x", "2n", "'hi", "thaw pat", "quit", "/s", "!"):
        assert pat.do(line) == FROZEN
    with pytest.raises(Refused):
        game.world.part(Dispatcher).request(pat.player, "north")
    owner.do("north", "wiznet about Pat", "role pat builder")
    assert "about Pat" not in pat.read() and pat.player.room.id == 1
    assert pat.do("look") == FROZEN
    owner.do("thaw pat")
    assert "Tower" in pat.do("goto 2")


@pytest.mark.parametrize("absent", [False, True])
@pytest.mark.parametrize(("verb", "refusal"), [("freeze", FROZEN), ("mute", MUTED)])
def test_sanctions_outlast_a_crash(game, admin, pat, verb, refusal, absent):
    if absent:
        pat.do("quit")
    admin.do(f"{verb} pat")
    assert type(game)(database=game.database).log_in("Pat").do("say hi") == refusal


@pytest.mark.parametrize(
    "line",
    [
        *("say x", "emote x", "shout x", "whisper ada x", "tell ada x", "reply x", "page ada x"),
        *("gossip x", "gtell x", "smile", "wiznet x", "interwiz x", "echo x", "announce x"),
        *[f"{verb} ada x" for verb in sorted(WORDY_VERBS)],
    ],
)
def test_the_muted_have_no_voice(owner, admin, pat, line):
    pat.do("follow ada")
    admin.do("group pat", "tell pat hi")
    owner.do("role pat admin", "mute pat")
    admin.read()
    assert pat.do(line) == MUTED
    assert admin.read() == ""


def test_nor_by_letter_pet_or_mob(game, owner, pat):
    game.turn(pets.adopt_pet, game.world, pat.player, game.mob(1, 1))
    owner.do("role pat admin", "mute pat")
    assert pat.do("mail olga", "rude", "/s").endswith(MUTED)
    pat.do("/a", "order rat say rude")
    game.wait(2)
    assert pat.do("switch rat", "say rude").endswith(MUTED)
    assert "rude" not in owner.read()
    owner.do("unmute pat")
    assert "sorry" in pat.do("say sorry")


def test_a_ban_on_a_name_runs_out(game, admin, pat):
    assert "pat is banned until 1970-01-08" in admin.do("ban pat 7d spam, mostly")
    assert pat.closed
    assert "spam, mostly" in game.connect().do("connect pat correct-horse")
    assert admin.do("ban").endswith("by Ada: spam, mostly")
    game.wait(7 * 86400)
    assert game.log_in("Pat").player.present


def test_a_ban_on_a_network(game, owner, admin):
    far = game.connect("192.0.2.7")
    far.do("create Kim correct-horse")
    assert admin.do("ban 127.0.0.0/8") == "That would also shut out Olga."
    assert "not a name, an address or a network" in admin.do("ban 192.0.2.*")
    assert "Kim is disconnected." in admin.do("ban 192.0.2.0/24")
    assert far.closed and game.world.part(Bans).on_address("192.0.2.99")
    admin.do("unban 192.0.2.0/24")
    assert admin.do("ban") == "Nobody is banned."


@pytest.mark.parametrize(
    ("address", "network"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.0.0/14"),
        ("200.1.1.1", "128.0.0.0/1"),
        ("2001:DB8:0:0:1::", "2001:db8::/64"),
        ("2001:0db8:0001::5", "2001:db8::/32"),
    ],
)
def test_a_ban_finds_an_address_however_it_is_written(game, admin, address, network):
    game.connect(address).do("create Kim correct-horse")
    assert "Kim is disconnected." in admin.do(f"ban {network}")


def test_wizlock(game, admin, pat):
    pat.do("quit")
    assert admin.do("wizlock") == "Only staff can log in."
    assert "closed to players" in game.connect().do("connect pat correct-horse")
    admin.do("wizlock off")
    assert game.log_in("Pat").player.present


def test_the_audit_log_has_deeds_but_no_talk_and_no_password(game, admin, pat):
    game.mob(1, 1)
    admin.do("goto 2", "wiznet chat", "look", "set pat password hunter2")
    admin.do("force pat password hunter2", "at 1 set pat password hunter2", "switch rat", "say eek")
    game = type(game)(database=game.database)
    reader = game.join("Olga", role="owner")
    assert [line[20:] for line in reader.do("audit").splitlines()] == [
        "Ada: goto 2",
        "Ada: force pat password ...",
        "Ada: at 1 set pat password ...",
        "Ada: switch rat",
        "Ada: (as a gray rat) say eek",
        "Olga: audit",
    ]
    assert reader.do("audit ada GOTO").endswith("Ada: goto 2")
    assert len(reader.do("audit 2").splitlines()) == 2


def test_a_staff_verb_from_a_browser_is_audited_too(game, admin):
    dispatcher = game.world.part(Dispatcher)
    game.turn(lambda: dispatcher.request(admin.player, "announce", text="Tea"))
    assert "Ada: announce Tea" in admin.do("audit")


def test_staff_are_still_answered_while_saving_fails(game, admin, pat):
    game.world.tracker.failure = "disk full"
    assert "Tower" in admin.do("goto 2")
    assert "cannot save" in admin.do("set pat gold 5")
    assert pat.player.gold != 5
