"""Files that the original servers wrote, against what those servers then showed."""

import json
import shutil
from contextlib import closing

import pytest

from mudserv.app.cli import main
from mudserv.app.home import Home
from mudserv.app.startup.plugins import choice_of
from mudserv.engine.content.terms import DamageType, Stat
from mudserv.engine.text import markup
from mudserv.engine.world import Role
from mudserv.engine.world.personal_records import records_of
from mudserv.game.characters.origins import answers_of
from mudserv.game.characters.progress import experience_to_go
from mudserv.game.characters.skills import Training
from mudserv.game.clans.records import Clans
from mudserv.game.clients.preferences import Preferences
from mudserv.game.houses.records import all_houses
from mudserv.game.magic.book import Book
from mudserv.game.mail.boards import messages_on
from mudserv.game.mail.mailboxes import Letter
from mudserv.game.notes.records import Note
from mudserv.game.quests.quests import POINTS, Journal
from mudserv.game.ruleset import formulas
from mudserv.game.staff.sanctions import sanctions_on
from mudserv.importers.colors import Colors
from mudserv.scripting.state import get_variable
from mudserv.server.store import Database
from mudserv.testing import TestGame
from tests.support.shared import WORLDS

PLAYERS = WORLDS.parent / "players"
GAMES = {
    "tbamud": "worlds/tbamud",
    "circle31-32": "worlds/circle31",
    "circle31-32-autoeq": "worlds/circle31",
    "circle31-64": "worlds/circle31",
    "rom24": "worlds/rom24",
    "merc22": "worlds/merc",
    "smaugfuss": "forks/smaugfuss",
}
COLORS = {"tbamud": {"\t": "tbamud"}, "smaugfuss": {"&": "smaug"}}
ROLES = {"mortal": Role.PLAYER, "immortal": Role.BUILDER, "implementor": Role.OWNER}
ATTRIBUTES = {
    "str": "strength",
    "str_add": "strength_percent",
    "int": "intelligence",
    "wis": "wisdom",
    "dex": "dexterity",
    "con": "constitution",
    "cha": "charisma",
    "lck": "luck",
}

pytestmark = [
    pytest.mark.soak,
    pytest.mark.skipif(not PLAYERS.is_dir(), reason="the old games are not in ../shared/players"),
]


@pytest.fixture(params=GAMES)
def moved(request, tmp_path):
    old, home = tmp_path / "old", Home(tmp_path / "new")
    for source in (WORLDS.parent / GAMES[request.param], PLAYERS / request.param):
        shutil.copytree(source, old, dirs_exist_ok=True, copy_function=shutil.copyfile)
    assert main(["migrate", str(old), "--home", str(home)]) == 0
    with closing(Database.copy_of(home.database)) as database:
        rule_set = choice_of(home)[0].name
        game = TestGame(home.world, rule_set=rule_set, rules=home.rules, database=database)
        yield request.param, game, json.loads((old / "expected.json").read_text())


def tree(items):
    return sorted(
        (each.proto.id, markup.strip(each.proto.name).lower(), tree(each.items)) for each in items
    )


def expected_tree(items):
    return sorted(
        (each["vnum"], each["name"].lower(), expected_tree(each["contains"]))
        for each in items
        for _ in range(each.get("count", 1))
    )


def flat(items):
    return [each for number, name, inner in items for each in [(number, name), *flat(inner)]]


def test_everyone_is_as_their_own_server_showed_them(moved):
    server, game, expected = moved
    for shown in expected["players"]:
        seat = game.connect()
        heard = seat.do(f"connect {shown['name']} {shown['password']}")
        player = game.world.players.get(shown["name"].lower())
        if shown["state"] in ("deleted", "denied"):
            assert player is None
            assert ("banned" if shown["state"] == "denied" else "no character") in heard
            continue
        assert player is not None, heard
        check_person(server, game.world, player, shown)
        check_figures(server, game.world, player, shown)
        check_belongings(game.world, player, shown)
    check_community(game.world, expected)


def check_person(server, world, player, shown):
    title = markup.strip(Colors(COLORS.get(server, {})).markup(shown["title"])).strip()
    assert player.title == title
    assert player.description == (shown["description"] or "").replace("\r", "").rstrip()
    assert player.class_name == shown["class"].lower().replace("magic user", "mage")
    assert answers_of(player).get("race") == (shown["race"] and shown["race"].lower())
    assert (player.level, player.sex, player.role) == (
        shown["level"],
        shown["sex"],
        ROLES[shown["role"]],
    )
    assert (player.experience, player.alignment) == (shown["experience"], shown["alignment"])
    assert experience_to_go(world, player) or shown["level"] >= 30
    assert sanctions_on(player).frozen == (shown["state"] == "frozen")
    coins = shown["gold"] * 100 + shown["silver"] if "silver" in shown else shown["gold"]
    assert (player.gold, player.bank) == (coins, shown["bank"] or 0)
    aliases = {name: body.strip() for name, body in shown.get("aliases", {}).items()}
    assert player.facet(Preferences).aliases == aliases
    assert player.balance(POINTS) == shown.get("quest_points", 0)
    assert player.facet(Journal).finished == set(shown.get("quests_completed", ()))
    for name, value in shown.get("variables", {}).items():
        assert get_variable(player, name) == value
    clan = world.part(Clans).of(player.id)
    assert (clan.name if clan else "") == (shown.get("clan") or "")


def check_figures(server, world, player, shown):
    def ours(name):
        return ability.name if (ability := world.part(Book).named(name)) else name

    rules, training = formulas(world), player.facet(Training)
    assert training.practices == shown["practices"]
    known = {ours(name): percent for name, percent in shown["skills"].items()}
    if shown["role"] == "mortal":
        assert training.learned == known
    assert all(
        training.learned[name] == known[name] for name in known.keys() & world.part(Book).all
    )
    assert set(player.affects) == {ours(each["name"]) for each in shown["affects"]}
    for short, value in shown["base_attributes"].items():
        assert player.base[Stat(ATTRIBUTES[short])] == value
    maxima = [player.stat(pool) for pool in (Stat.HEALTH, Stat.MANA, Stat.MOVES)]
    assert maxima == [shown["max_hit"], shown["max_mana"], shown["max_move"]]
    rolls = [player.stat(Stat.HITROLL), player.stat(Stat.DAMROLL)]
    assert rolls == [shown.get(f"{n}_without_strength", shown[n]) for n in ("hitroll", "damroll")]
    if server == "rom24":
        harms = (DamageType.PIERCE, DamageType.BASH, DamageType.SLASH, DamageType.FIRE)
        assert [rules.armor_class(player, each) for each in harms] == [*shown["armor"].values()]
        assert rules.rating(player, Stat.HITROLL) == shown["hitroll"]
        assert rules.rating(player, Stat.DAMROLL) == shown["damroll"]
    else:
        armor = shown.get("armor_without_dexterity", shown["armor"])
        assert 100 - player.stat(Stat.ARMOR) == armor
    if "armor_with_dexterity" in shown:
        assert 100 - rules.rating(player, Stat.ARMOR) == shown["armor_with_dexterity"]
    if server in ("rom24", "tbamud"):
        for short, value in shown["attributes"].items():
            assert rules.rating(player, Stat(ATTRIBUTES[short])) == value


def check_belongings(world, player, shown):
    assert tree(player.worn) == expected_tree(shown["worn"])
    assert tree(player.items) == expected_tree(shown["carried"])
    for each in shown["worn"]:
        [worn, *_] = (item for item in player.worn if item.proto.id == each["vnum"])
        assert each["slot"].startswith(worn.slot.removesuffix("ing")), each["slot"]
    for each in (*shown["worn"], *shown["carried"]):
        if each["type"].lower() in ("wand", "staff"):
            own = (item for item in (*player.worn, *player.items) if item.proto.id == each["vnum"])
            assert each["values"][2] in [item.proto.magic.charges for item in own]
    if pet := shown.get("pet"):
        assert [each.name for each in player.pets] == [pet["name"]]


def check_community(world, expected):
    name_of = world.roster.name_of
    for shown in expected["houses"]:
        house = all_houses(world)[shown["vnum"]]
        assert name_of(house.owner_id) == shown["owner"]
        assert [*map(name_of, house.guests)] == shown.get("guests", [])
        kept = [each for each in world.rooms[shown["vnum"]].items if each.durable]
        assert sorted(flat(tree(kept))) == sorted(flat(expected_tree(shown["contents"])))
    for board in expected["boards"]:
        posts = [
            (each.author, each.subject, each.text) for each in messages_on(world, board["vnum"])
        ]
        assert posts == [(m["author"], m["subject"], m["text"]) for m in board["messages"]]
    for shown in expected["mail"]:
        [letter] = records_of(world, world.players[shown["to"].lower()], Letter).values()
        assert (name_of(letter.author_id), letter.text) == (shown["from"], shown["text"])
    notes = {(each.author, each.subject, each.text) for each in world.records.all(Note).values()}
    assert notes == {(each["sender"], each["subject"], each["text"]) for each in expected["notes"]}
