"""A game that loads each zone when it is needed plays like one that loaded all at its start."""

from itertools import pairwise
from random import Random

import msgspec
import pytest

from mudserv.building.model.zone_lint import lint_zone
from mudserv.engine.content.packed import BULKY
from mudserv.engine.content.stock_plan import MAX_WORK
from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.engine.world import ZonesLoaded, reaction
from mudserv.game.characters.presence import extract
from mudserv.game.movement.moving import transport
from mudserv.game.rooms.explored import Explored
from mudserv.game.rooms.resets import reset_zone
from mudserv.scripting.run import STEPS_PER_TURN
from mudserv.server.sessions import scheduler
from mudserv.server.sessions.results import ResumeToken
from mudserv.testing import TestGame
from tests.support.packed import packed, stock_of

HEN, EGG, CRATE = 100, 100, 101
LAST = 9
DOOR_STATES = ["open", "closed", "locked"]


def zone(number, *resets, **more):
    """One in a row of zones, each with a room and a mob and an item of its own."""
    first = number * 100
    exits = {"west": {"to": first - 100}, "east": {"to": first + 100, "door": {}}}
    mob = {"id": first, "name": f"hen {number}", "keywords": "hen", "flags": ["sentinel"]}
    crate = {"kind": "container", "container": {"capacity": 999}}
    fields = {
        "id": number,
        "name": f"Farm {number}",
        "resets": resets,
        "rooms": [{"id": first, "name": f"Yard {number}", "exits": exits, **more.pop("room", {})}],
        "mobs": [mob | more.pop("mob", {})],
        "items": [
            {"id": first, "name": f"egg {number}", "keywords": "egg"},
            {"id": first + 1, "name": "a crate", "keywords": "crate", **crate},
        ],
    }
    return msgspec.convert(fields | more, Zone)


def farms(*special):
    given = {each.id: each for each in special}
    zones = tuple(given.get(number) or zone(number) for number in range(1, LAST + 1))
    return WorldSource(manifest=Manifest(start_room=100), zones=zones)


def mob(number, room, **more):
    return {"do": "mob", "mob": number, "room": room, **more}


def item(number, room, **more):
    return {"do": "item", "item": number, "room": room, **more}


def script(number, owner, types, text, **more):
    return [{"id": number, "name": "t", "owner": owner, "types": types, "script": text, **more}]


def stocked():
    return [zone(n, mob(n * 100, n * 100), item(n * 100, n * 100)) for n in range(1, LAST + 1)]


def both(source, **options):
    return TestGame(packed(source), **options), TestGame(source, **options)


def loaded(game):
    return sorted(game.world.zones.loaded)


def go(game, seat, room):
    game.turn(lambda: transport(game.world, seat.player, game.world.rooms[room]))


def test_only_the_zone_of_the_start_is_loaded_until_another_is_needed():
    game = TestGame(packed(farms(*stocked())))
    ann = game.join("Ann")
    assert loaded(game) == [1]
    assert list(game.world.catalog.rooms.loaded) != list(game.world.catalog.rooms)
    assert "Hen 2" in ann.do("east")
    assert loaded(game) == [1, 2]


def random_step(rng, number):
    room = 100 * (rng.randint(1, LAST) if rng.random() < 0.04 else number)
    shared = 100 * rng.randint(1, 3)
    loading = {"limit": rng.choice([None, 1, 2, 4, 7]), "chained": rng.random() < 0.3}
    return rng.choice(
        [
            mob(shared, room, room_limit=rng.randint(0, 2), **loading),
            item(shared, room, room_limit=rng.randint(0, 2), **loading),
            {"do": "give", "item": shared, "optional": rng.random() < 0.3, **loading},
            item(number * 100 + 1, room, **loading),
            {"do": "put", "item": shared, "container": number * 100 + 1, "fill_to": 2, **loading},
            {"do": "remove", "item": shared, "room": room},
            {"do": "door", "room": room, "direction": "east", "state": rng.choice(DOOR_STATES)},
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_limits_fall_the_same_whatever_the_order_in_which_zones_are_needed(seed):
    rng = Random(seed)
    numbers = list(range(1, LAST + 1))
    games = both(farms(*[zone(n, *[random_step(rng, n) for _ in range(12)]) for n in numbers]))
    for number in rng.sample(numbers, LAST):
        for game in games:
            game.turn(reset_zone, game.world, game.world.zones[number])
    lazy, eager = games
    assert stock_of(lazy.world) == stock_of(eager.world)


def test_a_zone_that_was_never_loaded_keeps_its_share_of_a_limit():
    game = TestGame(packed(farms(*[zone(n, item(EGG, n * 100, limit=1)) for n in (3, 7)])))
    ann = game.join("Ann", room=700)
    game.wait(3600)
    assert "egg" not in ann.do("look").lower()
    assert 3 not in loaded(game)
    assert [each.proto.id for each in game.world.rooms[300].items] == [EGG]


def test_what_players_did_since_the_start_does_not_bear_on_a_first_stocking():
    steps = {n: (item(EGG, n * 100, limit=1), mob(HEN, n * 100, limit=1)) for n in (3, 7)}
    games = both(farms(*[zone(n, *steps[n], reset_mode="never") for n in (7, 3)]))
    for game in games:
        game.item(EGG, game.join("Ann").player)
        game.turn(extract, game.world, *game.world.rooms[300].mobs)
    lazy, eager = games
    assert stock_of(lazy.world) == stock_of(eager.world)
    assert lazy.world.rooms[300].items and not lazy.world.rooms[700].mobs


@pytest.mark.parametrize("order", [(3, 5, 7), (7, 5, 3), (5, 3, 7)])
def test_the_container_that_is_filled_does_not_depend_on_which_zone_came_first(order):
    put = {"do": "put", "item": EGG, "container": CRATE}
    games = both(farms(zone(3, item(CRATE, 300)), zone(5, put), zone(7, item(CRATE, 700))))
    for game in games:
        for number in order:
            game.turn(reset_zone, game.world, game.world.zones[number])
    lazy, eager = games
    assert stock_of(lazy.world) == stock_of(eager.world)


def test_zones_that_fill_only_the_containers_that_they_have_just_loaded_are_loaded_apart():
    put = {"do": "put", "item": EGG, "container": CRATE, "chained": True}
    game = TestGame(packed(farms(*[zone(n, item(CRATE, n * 100), put) for n in (3, 7)])))
    [crate] = game.world.rooms[700].items
    assert crate.items and loaded(game) == [7]


def test_a_limit_holds_where_zones_load_by_chance():
    zones = [zone(n, item(EGG, n * 100, limit=2, chance=99.9)) for n in range(2, LAST + 1)]
    game = TestGame(packed(farms(*zones)))
    stock_of(game.world)
    assert len(game.world.items_of[EGG]) == 2


def test_what_was_left_lying_is_back_and_counts_against_a_limit():
    source = packed(farms(zone(7, item(EGG, 700, limit=1))))
    game = TestGame(source)
    ann = game.join("Ann", room=700)
    ann.do("get egg")
    go(game, ann, 400)
    ann.do("drop egg")
    later = TestGame(source, database=game.database)
    assert loaded(later) == [4]
    assert not later.world.rooms[700].items
    assert [each.room.id for each in later.world.items_of[EGG]] == [400]


def test_a_zone_first_entered_late_makes_up_for_the_reset_that_it_slept_through():
    games = both(farms(zone(5, mob(HEN, 500, limit=9, room_limit=0))))
    for game in games:
        game.wait(3600)
        game.join("Ann", room=500)
    assert [len(game.world.rooms[500].mobs) for game in games] == [2, 2]


def test_nobody_sees_a_zone_being_stocked():
    arming = script(200, "mob", ["load"], "%load% obj 200\nsay Here I am")
    games = both(farms(zone(2, mob(200, 200), mob={"triggers": [200]}, triggers=arming)))
    lazy, eager = (game.join("Ann").do("east") for game in games)
    assert lazy == eager and "Here I am" not in lazy
    assert games[0].world.items_of[200]


@pytest.mark.parametrize(("busy", "opening"), [(2, "nop"), (5, "nop %people.500%")])
def test_a_guard_bars_the_way_however_much_the_scripts_of_a_new_zone_had_to_do(busy, opening):
    toil = script(busy * 100, "room", ["reset"], "set a 1\n" * STEPS_PER_TURN)
    bar = script(201, "mob", ["greet"], f"{opening}\nreturn 0")
    given = {2: {"mob": {"triggers": [201]}, "triggers": bar, "resets": [mob(200, 200)]}, 5: {}}
    given[busy] |= {"room": {"triggers": [busy * 100]}}
    given[busy]["triggers"] = given[busy].get("triggers", []) + toil
    for game in both(farms(*[zone(number, **more) for number, more in given.items()])):
        ann = game.join("Ann")
        ann.do("east")
        assert ann.player.room.id == 100


def test_what_a_zone_does_to_another_as_it_is_stocked_is_done_before_anyone_looks():
    digging = script(500, "room", ["reset"], "%door% 800 north room 100")
    source = farms(zone(3, mob(HEN, 800)), zone(5, room={"triggers": [500]}, triggers=digging))
    game = TestGame(packed(source))
    assert loaded(game) == []
    room = game.world.rooms[800]
    assert room.mobs and room.exits["north"].to == 100
    assert loaded(game) == [1, 3, 5, 8]


@pytest.mark.parametrize(
    "more",
    [
        {
            "room": {"triggers": [500]},
            "triggers": script(500, "room", ["global", "time"], "%purge%"),
        },
        {"room": {"triggers": [500]}, "triggers": script(500, "room", ["reset"], "remote a 50000")},
        {"triggers": script(500, "room", [], "nop\n" * 12_000)},
        {"resets": [mob(HEN, 500)] * (MAX_WORK + 1)},
    ],
    ids=["a global script", "a global variable", "a long script", "many resets"],
)
def test_a_zone_that_cannot_wait_is_loaded_unasked(more):
    game = TestGame(packed(farms(zone(5, **more))))
    game.wait(1)
    assert loaded(game) == [1, 5]


def test_a_world_that_names_no_start_room_starts_in_its_first():
    game = TestGame(packed(WorldSource(manifest=Manifest(), zones=(zone(7), zone(2)))))
    game.world.room(200)
    assert game.join("Ann").player.room.id == 700


def test_a_global_script_that_only_talks_can_wait():
    chatter = script(500, "room", ["global", "random"], "* Birds.\nif 1\n %echo% Tweet.\nend")
    game = TestGame(packed(farms(zone(5, room={"triggers": [500]}, triggers=chatter))))
    game.wait(1)
    assert loaded(game) == [1]


def test_scripts_see_into_zones_that_were_not_loaded():
    asking = "%echo% %exists.mob(700)% %exists.obj(800)% %exists.mob(1)% %people.500%"
    sign = script(100, "room", ["command"], asking, argument="ask")
    games = both(farms(*stocked(), zone(1, room={"triggers": [100]}, triggers=sign)))
    assert [game.join("Ann").do("ask").split() for game in games] == [["1", "1", "0", "1"]] * 2
    assert loaded(games[0]) == [1, 5, 7, 8]


@pytest.mark.parametrize(
    ("line", "shown", "needed"),
    [
        ("mwhere 600", "Yard 6", [1, 6]),
        ("owhere egg", "Yard 9", list(range(1, LAST + 1))),
        ("owhere crate", "None is", [1]),
        ("at 3.hen look", "Yard 3", [1, 2, 3]),
        ("at 3.he look", "Yard 3", [1, 2, 3]),
        ("at 10.hen look", "Nobody in the game", list(range(1, LAST + 1))),
        ("at 200 at 3.hen look", "Yard 3", [1, 2, 3]),
        ("set 4.hen gold 5", "hen 4", [1, 2, 3, 4]),
        ("cast 'farsight' 3.hen", "Yard 3", [1, 2, 3]),
        ("cast 'locate object' egg", "Yard 9", list(range(1, LAST + 1))),
        ("cast 'locate object' crate", "Nothing seems", [1]),
        ("vnum mob hen", "hen 9", [1]),
        ("rlist 100 900", "Yard 9", [1]),
        ("zlist", "Farm 9", [1]),
        ("areas", "Farm 9", [1]),
        ("show death", "Pit", [1]),
        ("help anything", "", [1]),
        ("gossip hello", "hello", [1]),
    ],
)
def test_searches_answer_alike_and_load_only_what_they_must(line, shown, needed):
    pit = zone(10, room={"name": "Pit", "flags": ["death_trap"]})
    source = farms(*stocked())
    games = both(msgspec.structs.replace(source, zones=(*source.zones, pit)))
    lazy, eager = (_expert(game).do(line) for game in games)
    assert lazy == eager and shown in lazy
    assert loaded(games[0]) == sorted(games[0].world.catalog.zones.loaded) == needed


def _expert(game):
    ann = game.join("Ann", "mage", role="admin")
    ann.do("advance ann 30")
    for name in ("farsight", "locate object"):
        ann.do(f"skillset ann '{name}' 100")
    ann.do("restore ann")
    return ann


LONG_SEARCHES = [
    "owhere egg",
    "cast 'locate object' egg",
    "track rooster",
    "cast 'farsight' 9.hen",
    "at 9.he look",
]


@pytest.mark.parametrize("line", LONG_SEARCHES)
def test_a_search_loads_one_zone_in_a_turn(line, monkeypatch):
    monkeypatch.setattr(scheduler, "SLICE", -1)
    turns = []

    @reaction(ZonesLoaded)
    def note(world, event):
        turns.append(world.turns.number)

    game = TestGame(packed(farms(*stocked())), extra=[note])
    ann = _expert(game)
    ann.do("skillset ann 'track' 100")
    ann.do(line)
    assert len(turns) == LAST
    # Loading counts as two turns, one of them on its return, and each slice as another.
    assert all(later - earlier > 2 for earlier, later in pairwise(turns))


def test_what_is_typed_after_a_long_search_waits_for_it():
    game = TestGame(packed(farms(*stocked())))
    ann = _expert(game)
    ann.session.receive("goto 9.hen")
    ann.do("purge")
    assert [room.id for room in game.world.rooms.values() if not room.mobs] == [900]


@pytest.mark.parametrize(("resumes", "purged"), [(True, [900]), (False, [])])
def test_a_long_search_and_what_follows_it_survive_a_resume_but_no_new_login(resumes, purged):
    game = TestGame(packed(farms(*stocked())))
    ann, back = _expert(game), game.connect()
    player, token = ann.player, ann.state(ResumeToken).token
    for line in ("goto 9.hen", "purge"):
        ann.session.receive(line)

    if resumes:
        game.lobby.resume(back.session, token)
    else:
        game.turn(lambda: game.lobby.admit(back.session, player, new=False))

    assert "at last" in back.do("say at last") and player.room.id == (900 if resumes else 100)
    assert [room.id for room in game.world.rooms.values() if not room.mobs] == purged


def test_a_long_search_on_anothers_order_gains_no_rights_by_waiting():
    game = TestGame(packed(farms(*stocked())))
    ann, seen = _expert(game), []
    dispatcher, run = game.scheduler.dispatcher, game.scheduler.dispatcher._run
    dispatcher._run = lambda turn, *rest: (seen.append(turn.rights), run(turn, *rest))

    game.scheduler.run_for(ann.player, lambda: dispatcher.force(ann.player, "cast farsight 9.hen"))
    game.settle()

    assert "Yard 9" in ann.read() and ann.player.rights not in seen


def test_a_word_that_is_only_in_names_reads_no_zone():
    game = TestGame(packed(farms(*stocked())))
    ann = _expert(game)
    reads = game.world.catalog.reads
    assert "Nothing seems" in ann.do("cast 'locate object' a")
    assert game.world.catalog.reads == reads


def test_a_long_search_counts_only_those_who_can_be_seen():
    cellar = zone(2, mob(200, 200), room={"flags": ["dark"]})
    games = both(farms(*stocked(), cellar))
    assert all("Yard 4" in _expert(game).do("cast 'farsight' 3.hen") for game in games)


@pytest.mark.parametrize("line", LONG_SEARCHES)
def test_a_search_may_outlast_the_one_who_began_it(line):
    game = TestGame(packed(farms(*stocked())))
    ann = _expert(game)
    ann.do("skillset ann 'track' 100")
    player = ann.player
    ann.session.receive(line)
    assert len(loaded(game)) < LAST
    game.turn(game.lobby.dismiss, player, "Goodbye.")
    assert not player.present and len(loaded(game)) == LAST


def test_checking_a_locked_door_reads_the_other_zones_a_step_at_a_time():
    locked = zone(1, room={"exits": {"east": {"to": 200, "door": {"key": EGG}}}})
    world = TestGame(packed(farms(locked))).world
    reads = [world.catalog.reads for _ in lint_zone(world, world.catalog.zones[1])]
    assert max(later - earlier for earlier, later in pairwise(reads)) == len(BULKY)


def test_loading_a_zone_does_not_let_a_command_through_while_saving_fails():
    manifest = Manifest(start_room=100, donation_room=700)
    game = TestGame(packed(WorldSource(manifest=manifest, zones=tuple(stocked()))))
    ann = game.join("Ann")
    ann.do("get egg")
    game.world.tracker.failure = "the disk is full"
    assert "cannot save" in ann.do("donate egg")
    assert loaded(game) == [1, 7] and ann.player.items


def test_a_shop_in_a_zone_that_is_not_loaded_holds_down_what_others_pay():
    dear = {"id": 100, "rooms": [100], "buys": [{"kind": "food"}], "offer": 1}
    cheap = {"id": 700, "rooms": [700], "products": [700], "markup": 0.1}
    pie = {"id": 700, "name": "a pie", "keywords": "pie", "kind": "food", "cost": 1000}
    game = TestGame(packed(farms(zone(1, shops=[dear]), zone(7, shops=[cheap], items=[pie]))))
    ann = game.join("Ann")
    game.item(700, ann.player)
    before = ann.player.gold
    ann.do("sell pie")
    assert (ann.player.gold - before, loaded(game)) == (100, [1])


def test_channels_do_not_reach_a_soundproof_room_that_was_loaded_late():
    game = TestGame(packed(farms(zone(5, room={"flags": ["soundproof"]}))))
    ann, bob = game.join("Ann"), game.join("Bob")
    ann.do("gossip one")
    assert "one" in bob.read()
    go(game, bob, 500)
    ann.do("gossip two")
    assert "two" not in bob.read()


def test_a_map_loads_no_zone():
    source = packed(farms(*stocked()))
    game = TestGame(source)
    ann = game.join("Ann")
    for way in ["east"] * 4 + ["west"] * 4:
        ann.do(way)
    drawn = ann.do("map")
    later = TestGame(source)
    bob = later.join("Bob")
    bob.player.facets[Explored.key] = ann.player.facet(Explored)
    assert bob.do("map") == drawn
    assert loaded(later) == [1]
