import pytest
from msgspec.structs import replace
from twisted.internet.defer import Deferred

from mudserv.app.operations.administration import Administration
from mudserv.app.operations.requests import Appoint, Remove, SetPassword
from mudserv.engine.world.senses import SEE_INVISIBLE
from mudserv.game.accounts.deletion import GRACE_DAYS, begin_deletion
from mudserv.testing import TestGame
from mudserv.testing.game import NO_LIMITS
from tests.support.scenes import actions
from tests.support.store_world import after_crash, result_of
from tests.support.village import VILLAGE

DAY = 24 * 3600


def create(game, name):
    seat = game.connect()
    seat.do(f"create {name} {name}-sesame")
    return seat


def connect(game, name, owner="Ann"):
    seat = game.connect()
    return seat, seat.do(f"connect {name} {owner}-sesame")


def add(seat, name):
    seen = seat.do(f"account add {name}")
    while seat.session.dialogue:
        seen = seat.do("")
    return seen


def operate(game, request):
    assert not result_of(
        Deferred.fromCoroutine(Administration(game, game.lobby).handle(request))
    ).failed


def skip_days(game, days):
    earlier = game.world.date
    game.world.date = lambda: earlier() + days * DAY
    game.wait(3601)


@pytest.fixture
def ann(game):
    """Plays Ann, and also has Ada."""
    seat = create(game, "Ann")
    add(seat, "Ada")
    seat.do("account switch ann")
    return seat


@pytest.fixture
def bob(game):
    return create(game, "Bob")


@pytest.fixture
def boss(game):
    return game.join("Olga", role="admin")


def test_an_added_character_is_played_at_once_and_opens_with_the_same_password(game, bob):
    ann = create(game, "Ann")

    assert "Green" in add(ann, "ada")
    assert (ann.player.name, ann.closed, list(game.world.players)) == ("Ada", False, ["bob", "ada"])
    assert ann.do("account").split("\n")[1:3] == ["Ann", "Ada, playing"]
    assert len(game.lobby.sessions) == 2
    assert "Green" in connect(after_crash(game, VILLAGE), "Ada")[1]


def test_switching_keeps_each_ones_belongings_and_what_was_typed_ahead(game, ann, bob, make):
    make("sword", ann)

    assert "sword" not in ann.do("account switch ada", "inventory", "say hello")
    assert 'Ada says, "hello"' in bob.read()
    bob.do("gossip once")
    assert ann.read().count("once") == 1
    assert "sword" in ann.do("account switch ann", "inventory")


def test_onlookers_are_not_told_of_one_leaving_as_the_other_enters(game, ann, bob):
    game.wait(121)
    bob.read()
    ann.do("account switch ada")
    game.wait(19)
    assert bob.read() == "Ada has entered the game."
    game.wait(102)
    assert bob.read() == "Ann has left the game."


def test_nor_later_of_one_who_is_back_or_was_unseen(game, ann, bob):
    game.wait(121)
    bob.read()
    ann.do("account switch ada")
    ann.player.concealment |= SEE_INVISIBLE
    ann.do("account switch ann")
    game.wait(121)
    assert "has left" not in bob.read()


def test_mistakes_are_explained_and_nothing_is_learned_of_others(game, ann, bob):
    assert ann.do("account switch ann") == "You are Ann already."
    assert ann.do("account switch bob") == "You have no character called 'bob'."
    assert ann.do("account delete zed") == "You have no character called 'zed'."
    assert ann.do("account add bob") == "That name is taken."
    assert ann.do("account add Cy", "cancel").endswith("No character was made.")
    assert ann.do("account switch").startswith("Try:")
    assert "Ada" not in bob.do("alts ann", "account", "who")


def test_only_so_many_may_exist():
    game = TestGame(VILLAGE, limits=replace(NO_LIMITS, characters_per_account=1))
    ann, _ = create(game, "Ann"), create(game, "Bob").do("quit")

    assert "may have 1" in ann.do("account add Ada")
    assert "may have 1" in ann.do("account join bob", "Bob-sesame")


def test_a_fight_that_begins_meanwhile_cannot_be_escaped(game, ann, make):
    ann.do("account add Cy")
    ann.player.opponent = make("rat", 1)

    assert "cannot leave the game just now" in ann.do(*[""] * 5)
    assert "cy" not in game.world.roster


def test_one_plays_at_a_time_unless_the_other_has_lost_its_link(game, ann):
    assert "Log in as Ann, and switch" in connect(game, "Ada")[1]

    game.lobby.disconnect(ann)
    assert "Green" in connect(game, "Ada")[1]
    assert list(game.world.players) == ["ada"]


def test_the_operator_can_let_more_play_at_once():
    game = TestGame(VILLAGE, limits=replace(NO_LIMITS, playing_per_account=2))
    ann = create(game, "Ann")
    add(ann, "Ada"), add(ann, "Amy")
    other, _ = connect(game, "Ann")

    assert "No more of your characters" in connect(game, "Ada")[1]
    ann.do("account switch ann")
    assert other.closed and ann.player.name == "Ann" and list(game.world.players) == ["ann"]


def test_a_deleted_character_is_removed_after_the_grace_period_even_across_a_crash(game, ann):
    assert "not the password" in ann.do("account delete ada", "guess")
    assert "Ada is deleted" in ann.do("account delete ada", "Ann-sesame")
    assert f"Ada, to be deleted in {GRACE_DAYS} days" in ann.do("account")
    game = after_crash(game, VILLAGE)

    skip_days(game, GRACE_DAYS - 1)
    assert "ada" in game.world.roster
    skip_days(game, 1)
    assert list(after_crash(game, VILLAGE).world.roster) == ["ann"]
    assert "Ada" not in connect(game, "Ann")[0].do("account")


def test_a_deletion_is_undone_by_keeping_or_by_coming_back(game, ann):
    assert "will not be deleted" in ann.do("account delete ada", "Ann-sesame", "account keep ada")
    assert "log in as Ann within" in ann.do("account delete ann", "Ann-sesame") and ann.closed
    seat, greeting = connect(game, "Ann")
    assert "you will not be deleted" in greeting
    seat.do("quit")

    skip_days(game, GRACE_DAYS + 1)
    assert list(game.world.roster) == ["ann", "ada"]


def test_the_account_outlives_its_first_character_whose_name_brings_nothing_with_it(game, ann):
    operate(game, Remove("Ann"))
    game.connect().do("create Ann Stranger-sesame")

    assert "not the password" in connect(game, "Ada", "Stranger")[1]
    assert "Ann" not in connect(game, "Ada")[0].do("account")


def test_joining_takes_the_other_password_and_then_one_opens_all(game, ann, bob):
    assert "not the password" in bob.do("account join ada", "Bob-sesame")
    assert bob.do("account join ada", "Ann-sesame") == "Ann must leave the game first."
    ann.do("quit")
    assert "are joined" in bob.do("account join ada", "Ann-sesame")
    assert "already" in bob.do("account join ann")

    game = after_crash(game, VILLAGE)
    assert "not the password" in connect(game, "Ann")[1]
    assert "Bob\nAnn, playing\nAda" in connect(game, "Ann", "Bob")[0].do("account")


def test_a_password_from_the_operator_puts_out_the_whole_account(game, ann):
    operate(game, SetPassword("Ada", "other"))

    assert "password has been changed" in ann.read() and ann.closed


def test_a_ban_covers_the_account_only_if_it_says_so(game, ann, boss):
    boss.do("ban ada")
    assert ann.do("account switch ada") == "Ada is banned from this game."

    assert "Ann is disconnected" in boss.do("ban account:ada 7d spam")
    assert connect(game, "Ann")[1] == "Ann is banned from this game: spam"
    assert boss.do("ban").startswith("account:ada until")
    boss.do("unban account:ada")
    assert "Green" in connect(game, "Ann")[1]
    assert "no player called" in boss.do("ban account:zed")


@pytest.mark.parametrize("earlier", ["look", "ban ann 1h brawling"])
def test_a_ban_on_an_account_outlasts_the_character_whom_it_names(game, ann, boss, earlier):
    boss.do(earlier, "ban account:ada 7d spam")
    operate(game, Remove("Ada"))

    assert connect(game, "Ann")[1] == "Ann is banned from this game: spam"
    boss.do("unban account:ann")
    assert "Green" in connect(game, "Ann")[1]


def test_an_admin_cannot_reach_an_owner_through_their_other_character(game, ann, boss):
    operate(game, Appoint("Ann", "owner"))
    boss.do("ban account:ada", "mute account:ada")

    assert ann.do("say here") == 'You say, "here"'
    ann.do("quit")
    assert "Green" in connect(game, "Ann")[1]
    operate(game, Remove("Ada"))
    assert "reconnected" in connect(game, "Ann")[1]


def test_an_alias_that_was_forced_on_a_player_does_not_reach_their_owner(game, ann, boss):
    operate(game, Appoint("Ada", "owner"))
    boss.do("force ann alias look account switch ada;role olga owner")

    ann.do("look")
    game.wait(1)
    assert (ann.player.name, boss.player.role) == ("Ada", "admin")


def test_a_new_password_puts_out_whoever_plays_another_character(game, ann):
    operate(game, Appoint("Ada", "owner"))
    ada, _ = connect(game, "Ada")

    ada.do("password", "Ann-sesame", "open-barley", "open-barley")
    assert "password has been changed" in ann.read()
    assert (ann.closed, ada.closed) == (True, False)


def test_nobody_is_ignored_through_a_name_that_has_left_the_list(game, ann, bob):
    bob.do("ignore account:ann")
    operate(game, Remove("Ann"))

    assert bob.do("ignore") == "You are ignoring nobody."
    assert connect(game, "Ada")[0].do("tell bob hello") == 'You tell Bob, "hello"'


def test_a_mute_follows_the_account_through_adding_and_joining(game, ann, bob, boss):
    assert boss.do("alts ada") == "Ann, playing\nAda"
    boss.do("mute account:ada")
    assert "Staff have muted you." in ann.read()
    add(ann, "Amy")
    assert ann.do("say hello") == "Staff have muted you."

    ann.do("quit")
    assert bob.do("account join ann", "Ann-sesame", "say hello").endswith("Staff have muted you.")
    boss.do("unmute amy")
    assert bob.do("say hello") == 'You say, "hello"'


def test_ignoring_an_account_covers_later_characters_and_names_none(game, ann, bob, boss):
    told = bob.do("ignore account:ada")
    assert told.replace("Ada", "Olga") == bob.do("ignore account:olga")
    assert bob.do("ignore") == "You are ignoring: account:Ada, account:Olga"

    add(ann, "Amy")
    ann.do("say psst", "gossip psst", "tell bob psst")
    assert "psst" not in bob.read()
    bob.do("ignore ada")
    ann.do("say hello")
    assert "hello" in bob.read()


def test_turning_an_ignore_on_and_off_gives_no_character_away(game, ann, bob, make):
    make("postman", 1)
    ann.do("gossip before")
    bob.do("ignore account:ada")
    ann.do("gossip during")
    while_on = bob.do("gossip")
    bob.do("ignore ada")

    assert bob.do("gossip") == while_on
    assert "before" in while_on and "during" not in while_on

    bob.do("ignore account:ada")
    ann.do("mail bob", "Unwanted.", "/s")
    assert "letter" not in bob.read() and "Unwanted" not in bob.do("ignore ada", "mail")


@pytest.mark.parametrize("rule_set", ["rom", "circle", "tbamud"])
def test_accounts_clans_houses_and_notes_are_in_every_rule_set(rule_set):
    game = TestGame(VILLAGE, rule_set=rule_set)
    olga, ann = game.join("Olga", "thief", role="admin"), create(game, "Ann")
    add(ann, "Ada")
    ann.player.gold = 5
    olga.do(
        "clan found Iron", "enroll ada iron", "houses hall 5 iron", "note + Hello.", "note post"
    )

    assert "deposits 5" in ann.do("clan deposit 5")
    assert "Store" in ann.do("hall") and "Hello." in ann.do("note")
    assert "Iron" in ann.do("who")
    ann.do("account switch ann")
    assert ann.do("west") == "That is private property."


def test_only_a_deleted_character_is_offered_to_be_kept(ann):
    assert ann.do("account keep ada") == "Ada has not been deleted."
    offers = actions(ann, "account")
    assert offers["ann"] == ("account delete Ann",)
    assert offers["ada"] == ("account switch Ada", "account delete Ada")


def test_a_deleted_character_goes_when_the_grace_is_over(game, ann):
    game.turn(begin_deletion, game.world, game.world.roster.id_of("Ada"))
    assert actions(ann, "account")["ada"][-1] == "account keep Ada"
    skip_days(game, GRACE_DAYS)
    assert game.world.roster.id_of("Ada") is None


def test_alts_tells_of_an_account_that_is_muted_or_has_no_password(ann, boss):
    assert "The account" not in boss.do("alts ann")
    assert boss.do("mute account:ann", "alts ann").endswith("The account is muted.")
    assert "The account is locked" in boss.do("alts olga")
