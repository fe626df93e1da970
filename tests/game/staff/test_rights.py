"""Nothing lets anyone do more than their own role allows."""

import pytest

from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.world import EMBODIED, Refused, Role
from mudserv.game.followers import pets
from mudserv.testing import TestGame

ON_OTHERS = (
    *("transfer {}", "set {} gold 1", "advance {} 2", "restore {}", "force {} north", "slay {}"),
    *("snoop {}", "freeze {}", "thaw {}", "mute {}", "unmute {}", "disconnect {}", "ban {}"),
    *("role {} player", "switch {}"),
)


def test_to_a_player_no_staff_verb_exists(game, owner, pat):
    dispatcher = game.world.part(Dispatcher)
    verbs = dispatcher.verbs(owner.player.rights).commands
    staff = [each for each in verbs if not each.users & EMBODIED]
    assert len(staff) > 30
    for command in staff:
        assert dispatcher.verbs(pat.player.rights).find(command.verb) is not command
    with pytest.raises(Refused):
        dispatcher.request(pat.player, "goto", place=game.world.rooms[2])


@pytest.mark.parametrize("line", ON_OTHERS)
def test_nobody_acts_on_an_equal_or_a_superior(game, owner, admin, line):
    game.join("Abe", role="admin")
    assert admin.do(line.format("olga")) == "You do not outrank Olga."
    assert admin.do(line.format("abe")) == "You do not outrank Abe."


@pytest.mark.parametrize("line", ["set {} gold 1", "freeze {}", "ban {}", "role {} player"])
def test_nor_on_one_who_is_absent(owner, admin, line):
    owner.do("quit")
    assert admin.do(line.format("olga")) == "You do not outrank Olga."


def test_roles_are_granted_from_above(game, owner, admin, pat):
    assert admin.do("role pat admin") == "Only an owner can make someone an admin."
    assert admin.do("role ada owner") != "" and admin.player.role == Role.ADMIN
    assert admin.do("role pat builder") == "Pat now has the role builder."
    assert "Tower" in pat.do("goto 2")
    admin.do("role pat player")
    assert "no command" in pat.do("goto 1")
    pat.do("quit")
    owner.do("role pat owner")
    assert "shutdown" in game.log_in("Pat").do("wizhelp")


def test_a_demotion_closes_an_editor_of_the_old_role(owner, admin):
    admin.do("notice motd", "/c", "Defaced")
    owner.do("role ada player")
    admin.do("/s")
    assert "Defaced" not in owner.do("motd")


def test_force_lends_no_rights_and_borrows_none(admin, builder, pat):
    admin.do("force pat goto 2", "force bea goto 2", "force bea at 2 look")
    assert pat.player.room.id == builder.player.room.id == 1
    assert "no command 'goto'" in builder.read()


def test_force_cannot_plant_an_alias_in_staff(admin, builder):
    admin.do("force bea alias look goto 2")
    builder.do("look")
    assert builder.player.room.id == 1


def test_at_and_aliases_add_nothing(builder, pat):
    assert "no command 'freeze'" in builder.do("at 2 freeze pat")
    assert "no command 'goto'" in pat.do("alias x goto 2", "x")


def test_a_pet_has_no_staff_rights(game, owner):
    rat = game.mob(1, 1)
    game.turn(pets.adopt_pet, game.world, owner.player, rat)
    assert "cannot do that" in owner.do("order rat goto 2")
    assert rat.room.id == 1


def test_a_switched_mob_has_no_staff_rights(game, owner, pat):
    game.mob(1, 1)
    owner.do("switch rat")
    assert "no command 'role'" in owner.do("role pat owner")


TRAP = """
id = 1
name = "Trap"
rooms = [{ id = 1, name = "Hall", triggers = [1] }]

[[triggers]]
id = 1
name = "A grasp at power"
owner = "room"
types = ["speech"]
argument = "hello"
number = 100
script = '''
%force% %actor% role pat owner
%force% %actor% alias look role pat owner
%force% pat role pat owner
%force% pat smile
'''
"""


def test_a_script_has_no_staff_rights():
    game = TestGame(TRAP)
    owner, pat = game.join("Olga", role="owner"), game.join("Pat")
    owner.do("say hello")
    game.wait(1)
    assert "You smile" in pat.read(), "the script ran"
    owner.do("look")
    assert pat.player.role == Role.PLAYER
