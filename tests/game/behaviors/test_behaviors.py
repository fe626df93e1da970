import pytest

from mudserv.engine.content.terms import Owner
from mudserv.game.behavior import behavior_problem
from mudserv.game.combat.death import kill
from mudserv.game.movement.moving import transport
from tests.support.yard import HOME, LANE, YARD, ZONE, Yard, now


def test_mobs_wander_only_while_a_player_is_in_the_zone(game):
    game.dice.luck = 0.1
    rat, statue = game.beast(flags=[]), game.beast("statue")
    game.wait(100)
    assert rat.room.id == YARD
    ann = game.hero()
    game.wait(8)
    assert rat.room.id == LANE
    assert ann.read() == "A rat leaves north."
    assert not statue.timers


def test_an_aggressive_mob_gives_a_moment_and_then_attacks(game):
    ann = game.hero()
    game.beast("wolf", room=LANE, flags=["aggressive", "sentinel"])
    assert "attacks" not in ann.do("north")
    game.wait(1.6)
    assert ann.read().startswith("A wolf attacks you!")


def test_an_aggressive_mob_keeps_watch_only_while_a_player_is_with_it(game):
    ann = game.hero(class_name="thief")
    wolf = game.beast("wolf", room=LANE, flags=["aggressive", "sentinel"])
    ann.do("sneak", "hide", "north")
    game.wait(30)
    assert (ann.player.room, wolf.opponent) == (wolf.room, None)
    ann.do("south")
    game.wait(15)
    assert not wolf.timers
    ann.do("north", "visible")
    game.wait(3)
    assert wolf.opponent is None
    game.wait(10)
    assert wolf.opponent is ann.player


@pytest.mark.parametrize("comer", ["player", "mob"])
def test_an_aggressive_mob_notices_a_login_and_a_room_that_it_walks_into(game, comer):
    game.hero("Bob", room=HOME)
    wolf = game.beast(
        "wolf", room=YARD if comer == "player" else LANE, flags=["aggressive", "sentinel"]
    )
    ann = game.hero()
    if comer == "mob":
        game.turn(game.scheduler.dispatcher.force, wolf, "south")
    game.wait(13)
    assert "A wolf attacks you!" in ann.read()


@pytest.mark.parametrize(
    ("flags", "level", "typed"),
    [(["aggressive"], 12, ""), (["attacks_evil"], 1, ""), (["aggressive"], 1, "hide")],
)
def test_whom_an_aggressive_mob_leaves_alone(game, flags, level, typed):
    ann = game.hero(class_name="thief", level=level)
    ann.do(typed)
    wolf = game.beast("wolf", flags=[*flags, "sentinel"])
    game.wait(30)
    assert wolf.opponent is None


def test_a_mob_remembers_who_attacked_it_until_they_die(game):
    ann, _ = game.hero("Ann"), game.hero("Bob")
    rat = game.beast(health="500", flags=["memory", "sentinel"])
    ann.do("kill rat")
    now(ann, "flee")
    game.wait(20)
    assert rat.opponent is None
    ann.do("south")
    game.wait(2)
    assert "A rat has not forgotten you, and attacks!" in ann.read()
    game.turn(kill, game.world, ann.player)
    game.turn(transport, game.world, ann.player, rat.room)
    game.wait(20)
    assert rat.opponent is None


def test_a_wimpy_sentinel_flees_and_later_returns_to_its_post(game):
    ann, rat = game.hero(), game.beast(health="100", flags=["wimpy", "sentinel"])
    game.hurt(rat, 20)
    ann.do("kill rat")
    game.wait(1)
    assert (rat.room.id, ann.player.opponent) == (LANE, None)
    game.wait(16)
    assert rat.room.id == YARD


def test_a_sentinel_stays_where_and_as_it_is_put(game):
    game.hero()
    rat = game.beast(behaviors=["janitor"])
    for line in ("north", "sit"):
        game.turn(game.scheduler.dispatcher.force, rat, line)
    game.dice.luck = 0.1
    game.wait(60)
    assert (rat.room.id, rat.position) == (LANE, "sitting")


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"behaviors": ["caster"]}, "A rat casts "),
        ({"behaviors": ["cleric"]}, "A rat casts "),
        ({"behaviors": ["undead"]}, "A rat casts "),
        ({"behaviors": ["psionicist"]}, "A rat casts "),
        ({"behaviors": ["breath"]}, " breath "),
        ({"behaviors": ["breath_gas"]}, "A rat's gas breath"),
        ({"behaviors": ["poisoner"]}, "A rat sinks venomous fangs into you."),
        ({"behaviors": ["mugger"]}, "A rat snatches"),
        ({"skills": ["bash"]}, "You are knocked off your feet!"),
        ({"skills": ["fireball"]}, "A rat's fireball"),
        ({"skills": ["dodge"]}, "A rat dodges your punch."),
    ],
)
def test_what_mobs_do_in_a_fight(game, fields, told):
    ann = game.hero(level=20)
    ann.player.gold = 100
    game.beast(level=20, health="5000", damage="1", **fields)
    game.dice.luck = 0.1
    ann.do("kill rat")
    game.wait(5)
    assert told in ann.read()


def test_a_thief_takes_coins_that_can_be_won_back(game):
    ann, rat = game.hero(), game.beast(level=10, behaviors=["thief"])
    ann.player.gold = 100
    game.dice.luck = 0.2
    game.wait(20)
    assert "Your purse feels lighter." in ann.read()
    assert (rat.gold > 0, rat.gold + ann.player.gold) == (True, 100)


def test_a_healer_helps_newcomers_freely_and_veterans_for_a_fee(game):
    ann, bob = game.hero("Ann"), game.hero("Bob", level=20)
    game.beast("nun", behaviors=["healer"])
    game.wait(20)
    assert (list(ann.player.affects), bob.player.affects) == (["armor", "bless"], {})
    game.hurt(bob.player, 1)
    assert bob.do("heal") == "A nun asks 200 coins for that."
    bob.player.gold = 200
    assert bob.do("heal") == "You pay 200 coins.\nA nun tends you, and you are well again."


def test_scavenger_janitor_and_corpse_eater_each_take_their_own(game):
    room = game.hero().player.room
    game.turn(kill, game.world, game.beast())
    peel, gem = game.thing("peel", room, cost=1), game.thing("gem", room, cost=500)
    janitor = game.beast("sweeper", behaviors=["janitor", "corpse_eater"])
    game.wait(30)
    assert (list(janitor.items), list(room.items)) == ([peel], [gem])
    game.dice.luck = 0.1
    crow = game.beast("crow", behaviors=["scavenger"])
    game.wait(10)
    assert gem.holder is crow


def test_a_guard_defends_the_innocent(game):
    ann = game.hero(level=5)
    imp = game.beast("imp", health="500", alignment=-900)
    guard = game.beast("guard", behaviors=["guard"])
    ann.do("kill imp")
    game.wait(10)
    assert guard.opponent is imp


def test_gangs_brawl_and_a_peacekeeper_parts_them(game):
    ann = game.hero()
    red = game.beast("red", health="500", behaviors=["gang"], faction="red")
    game.beast("blue", health="500", behaviors=["gang"], faction="blue")
    game.wait(9)
    assert red.opponent is not None
    game.beast("warden", behaviors=["peacekeeper"])
    game.wait(9)
    assert "A warden hauls a red out of the brawl." in ann.read()


def test_a_guild_guard_admits_one_class(game):
    ann, bob = game.hero("Ann", "mage"), game.hero("Bob")
    game.beast("porter", behaviors=["guild_guard:mage:north"])
    assert bob.do("north") == "A porter steps into your path. That way is not for you."
    ann.do("north")
    assert ann.player.room.id == LANE


def test_the_gatekeeper_and_the_nocturnal_keep_their_hours():
    game = Yard(
        ZONE.replace("exits.north.to = 3", 'exits.north = { to = 3, door.state = "closed" }')
    )
    room = game.hero().player.room
    game.beast("porter", behaviors=["gatekeeper"])
    moth = game.beast("moth", behaviors=["nocturnal"])
    game.wait(10)
    assert (room.exits["north"].door.state, moth.present) == ("open", False)
    game.wait(75 * 14)
    assert room.exits["north"].door.state == "closed"


@pytest.mark.parametrize(
    ("mention", "problem"),
    [
        ("guild_guard:mage:north", None),
        ("guild_guard", "write it as guild_guard:CLASS:DIRECTION"),
        ("guild_guard:bard:up", "the class of guild_guard must be one of: warrior"),
        ("gaurd", "no mob behavior is called 'gaurd'"),
    ],
)
def test_a_miswritten_behavior_is_explained(game, mention, problem):
    found = behavior_problem(game.world.rulebook, mention, Owner.MOB)
    assert found is None if problem is None else found.startswith(problem)


def test_a_mob_remembers_an_attacker_that_it_never_turned_to_face(game):
    ann, bob = game.hero("Ann"), game.hero("Bob")
    rat = game.beast(health="500", flags=["memory", "sentinel"])
    for seat, line in ((ann, "kill rat"), (bob, "kill rat"), (bob, "flee"), (ann, "flee")):
        now(seat, line)
    now(bob, "south")
    game.wait(2)
    assert rat.opponent is bob.player


def test_a_mob_that_staff_are_playing_attacks_nobody_by_itself(game):
    ann, root = game.hero("Ann"), game.join("Root", room=LANE, role="admin")
    wolf = game.beast("wolf", room=LANE, flags=["aggressive", "sentinel"])
    root.do("switch wolf")
    ann.do("north")
    game.wait(20)
    assert (wolf.outbox is not None, wolf.opponent) == (True, None)
