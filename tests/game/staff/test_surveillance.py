from mudserv.engine.world import Rights
from mudserv.game.characters.presence import extract
from mudserv.game.combat.death import kill


def test_a_snooper_sees_what_is_shown(admin, pat):
    admin.do("goto 2", "snoop pat")
    pat.do("say hi")
    assert admin.read() == '% You say, "hi"'
    assert admin.do("snoop") == "You are no longer snooping Pat."
    pat.do("say bye")
    assert admin.read() == ""


def test_a_snooper_sees_no_password(admin, pat):
    admin.do("snoop pat")
    pat.do("password", "correct-horse", "battery-staple", "battery-staple")
    assert admin.read() == "% Your password has been changed."


def test_nor_by_interrupting_the_question(admin, pat):
    pat.do("password")
    admin.do("snoop pat", "mute pat", "freeze pat")
    pat.do("correct-horse")
    assert "horse" not in admin.read()


def test_snoops_chain_downward_and_never_loop(owner, admin, pat):
    owner.do("goto 2", "snoop ada")
    admin.do("snoop pat")
    assert admin.do("snoop ada") == "You cannot do that to yourself."
    assert admin.do("snoop olga") == "You do not outrank Olga."
    owner.read()
    pat.do("worth")
    assert admin.read().startswith("% ") and owner.read().startswith("% % ")
    owner.do("role pat owner")
    assert "no longer snooping Pat" in admin.read()
    pat.do("snoop ada", "worth")
    assert admin.read() == ""


def test_a_snoop_ends_with_either_party_or_the_right_to_it(game, owner, admin, pat):
    admin.do("snoop pat")
    pat.do("quit")
    assert "no longer snooping Pat" in admin.read()
    pat = game.log_in("Pat")
    admin.do("snoop pat")
    owner.do("role ada builder", "snoop pat", "quit")
    assert pat.session.watchers == ()


def test_switch_speaks_and_hears_as_the_mob(game, admin, pat):
    rat = game.mob(1, 2)
    assert "Tower" in admin.do("switch rat")
    pat.do("say in the hall", "north", "say up here", "tell ada psst")
    heard = admin.read()
    assert "in the hall" not in heard and "up here" in heard and "psst" in heard
    admin.do("say squeak")
    assert pat.read() == 'A gray rat says, "squeak"'
    assert "Hall" in admin.do("return")
    assert rat.rights == Rights.MOB and rat.outbox is None
    assert admin.do("return") == "You are in your own body."


def test_the_end_of_the_mob_returns_its_owner(game, admin):
    for end in (kill, extract):
        rat = game.mob(1, 2)
        admin.do("switch rat")
        game.turn(end, game.world, rat)
        assert "You return to your own body." in admin.read()
        assert "goto" in admin.do("wizhelp")


def test_a_switched_mob_has_its_owners_rank(game, owner, admin):
    game.mob(1, 2)
    owner.do("switch rat")
    assert admin.do("force rat say oops") == "You do not outrank a gray rat."
    owner.do("return")
    admin.do("switch rat")
    assert owner.do("switch rat") == "Someone else has switched into a gray rat."
    owner.do("force rat return")
    assert admin.session.actor is not admin.player


def test_whatever_ends_their_standing_ends_a_switch(game, owner, pat):
    rat = game.mob(1, 2)
    for line in ("role pat builder", "freeze pat", "slay pat", "disconnect pat"):
        owner.do("thaw pat", "role pat admin")
        pat.do("switch rat")
        assert rat.outbox is not None
        owner.do(line)
        assert rat.outbox is None


def test_a_new_or_lost_link_ends_a_switch(game, owner, pat):
    rat = game.mob(1, 2)
    owner.do("role pat admin")
    pat.do("switch rat")
    again = game.log_in("Pat")
    assert "Hall" in again.do("look")
    again.do("switch rat")
    game.lobby.disconnect(again)
    assert rat.outbox is None


def test_a_password_typed_as_a_command_is_not_shown_to_a_snooper(admin, pat):
    admin.do("snoop pat")
    assert "'correct-horse'" in pat.do("correct-horse")
    assert admin.read() == ""
