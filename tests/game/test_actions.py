"""What is offered for a thing and for the moment comes from the commands, and works."""

import pytest

from mudserv.engine.dispatch import Dispatcher, command
from mudserv.engine.world import EMBODIED
from mudserv.game.clients.actions import ThingActions
from mudserv.game.combat.death import kill
from mudserv.game.targets import pinned
from mudserv.testing import TestGame
from tests.support.scenes import offered, scene

SHOP, LAIR = 209, 105


@command("ring <item:carried>")
def ring(turn, item):
    """Ring it."""
    turn.reply("You ring {item}.", item=item)


@command("lend <item:carried> [to] <friend:nearby>")
def lend(turn, item, friend):
    """Lend it."""


def test_a_plugins_verb_appears_by_itself_where_its_argument_fits(starter_world):
    game = TestGame(starter_world, extra=[ring, lend])
    ann = game.join("Ann")
    game.item(103, ann.player)
    menu = offered(game, ann, "pin")
    assert ann.do(menu["Ring a belaying pin"]) == "You ring a belaying pin."
    assert menu["Ring a belaying pin"].startswith("ring pin#")
    assert menu["Lend a belaying pin…"].endswith(" ")
    ann.do("drop pin")
    assert list(offered(game, ann, "pin")) == ["Get a belaying pin", "Examine a belaying pin"]


def test_selling_is_offered_only_in_a_shop_that_would_buy(tarry):
    ann = tarry.join("Ann")
    tarry.item(103, ann.player)
    weapon = tarry.item(205, ann.player)
    assert f"Sell {weapon.name}" not in offered(tarry, ann, weapon.keywords)
    tarry.turn(tarry.world.place, ann.player, tarry.world.rooms[SHOP])
    assert "Sell a belaying pin" not in offered(tarry, ann, "pin")
    menu = offered(tarry, ann, weapon.keywords)
    assert "would fetch" in ann.do(menu[f"Value {weapon.name}"])
    assert "You sell" in ann.do(menu[f"Sell {weapon.name}"])


def test_the_bar_follows_a_fight_from_spell_to_loot_to_rest(tarry):
    ann = tarry.join("Ann", "mage", room=LAIR)
    ann.do("toggle autoloot off")
    assert not any("missile" in label for label in offered(tarry, ann))
    ann.do(offered(tarry, ann, "silverfish")["Kill a fat silverfish"])
    [label] = [each for each in offered(tarry, ann) if each.startswith("Magic missile")]
    assert "a fat silverfish" in label and "mana" in label
    assert "Rest" not in offered(tarry, ann)
    tarry.wait(2)
    assert "magic missile" in ann.do(offered(tarry, ann)[label])
    while ann.player.opponent:
        tarry.wait(2)
    ann.player.mana = ann.player.busy_until = 0
    [loot] = [line for each, line in offered(tarry, ann).items() if each.startswith("Loot")]
    assert "agenda" in ann.do(loot, offered(tarry, ann)["Rest"])
    assert next(iter(offered(tarry, ann))) == "Stand"


def test_every_claimed_verb_exists(tarry):
    claimed = {verb for each in tarry.world.rulebook.all(ThingActions) for verb in each.verbs}
    assert claimed <= tarry.world.part(Dispatcher).verbs(EMBODIED).by_name.keys()


@pytest.mark.parametrize("class_name", ["warrior", "mage", "cleric", "thief"])
def test_every_action_on_every_kind_of_thing_finds_its_object(tarry, class_name):
    ann, world = tarry.join("Ann", class_name, room=SHOP), tarry.world
    tarry.join("Bob", room=SHOP)
    ann.player.level = 20
    protos = {proto.kind: proto.id for proto in world.catalog.items.values()}.values()

    def try_each(make):
        for index in range(99):
            thing = make()
            lines = list(offered(tarry, ann, f"{thing.keywords.split()[0]}#{thing.id}").values())
            if index < len(lines) and not lines[index].endswith(" "):
                ann.player.busy_until = 0
                answer = ann.do(lines[index])
                assert "#" not in answer and "Try:" not in answer, (lines[index], answer)
                tarry.turn(world.place, ann.player, world.rooms[SHOP])
            if thing.present and thing.keywords.lower() != "bob":
                tarry.turn(world.destroy, thing)
            if index >= len(lines):
                return

    for proto in protos:
        try_each(lambda proto=proto: tarry.item(proto, ann.player))
        try_each(lambda proto=proto: tarry.item(proto, SHOP))
    try_each(lambda: world.players["bob"])


def verbs(game, seat, thing=""):
    return [label.split()[0] for label in offered(game, seat, thing)]


def test_the_hurt_are_offered_rest_and_then_sleep():
    game, ann = scene()
    game.hurt(ann.player, 2)
    assert "Rest" in verbs(game, ann) and "Sleep" not in verbs(game, ann)
    ann.do("rest")
    assert "Sleep" in verbs(game, ann)


def test_another_player_can_be_told_and_followed_and_a_sleeper_woken():
    game, ann = scene()
    bob = game.hero("Bob")
    assert {"Tell", "Follow", "Group"} <= set(verbs(game, ann, "bob"))
    assert "Wake" not in verbs(game, ann, "bob")
    bob.do("sleep")
    assert "Wake" in verbs(game, ann, "bob")


def test_one_who_fights_a_mob_can_be_diagnosed_and_assisted():
    game, ann = scene(mobs={"rat": {"health": "900"}})
    bob = game.hero("Bob")
    assert not {"Diagnose", "Assist"} & set(verbs(game, ann, "bob"))
    bob.do("kill rat")
    assert {"Diagnose", "Assist"} <= set(verbs(game, ann, "bob"))
    assert "Assist" not in verbs(game, ann, "rat")


def test_food_is_for_eating_and_a_flask_for_drinking_filling_and_pouring():
    flask = {"kind": "drink_container", "drink": {"capacity": 9, "amount": 5}}
    game, ann = scene(
        carried={"bun": {"kind": "food", "food": {"hours": 1}}, "flask": flask},
        lying={"well": {"kind": "fountain", "drink": {"endless": True}}},
    )
    assert verbs(game, ann, "bun")[0] == "Eat" and verbs(game, ann, "flask")[0] == "Drink"
    assert {"Fill a flask from a well", "Pour out a flask"} <= offered(game, ann, "flask").keys()


def test_gear_is_offered_to_put_on_compare_or_take_off():
    head = {"slots": ["head"]}
    game, ann = scene(carried={"cap": head}, worn={"hat": head})
    assert verbs(game, ann, "hat")[0] == "Remove" and verbs(game, ann, "cap")[0] == "Wear"
    assert "Compare a cap with a hat" in offered(game, ann, "cap")


def test_a_corpse_is_first_for_emptying_and_last_for_sacrifice():
    game, ann = scene()
    rat = game.beast()
    game.thing("pea", rat)
    game.turn(kill, game.world, rat)
    menu = offered(game, ann, "corpse")
    assert menu.get("Get all from the corpse of a rat") in list(menu.values())[:2]
    assert verbs(game, ann, "corpse")[-1] == "Sacrifice"


def test_a_keeper_and_a_quest_giver_say_what_they_can_do(tarry):
    ann = tarry.join("Ann", room=SHOP)
    keeper = next(iter(ann.player.room.mobs)).keywords.split()[0]
    assert "can help you with: list" in ann.do(f"talk {keeper}")
    giver = tarry.mob(tarry.world.catalog.quests[min(tarry.world.catalog.quests)].giver, SHOP)
    assert "quest list" in offered(tarry, ann, pinned(giver)).values()


def test_spells_are_offered_on_what_they_fit():
    game, ann = scene(class_name="mage", level=30, mobs={"rat": {}}, carried={"pin": {}})
    game.hero("Bob")
    rat, bob, pin = (list(offered(game, ann, each).values()) for each in ("rat", "bob", "pin"))

    def aims(spell, lines):
        return [line.split()[-1].partition("#")[0] for line in lines if f"'{spell}'" in line]

    assert aims("magic missile", rat + bob + pin) == ["rat"]
    assert aims("armor", rat + bob + pin) == ["bob"]
    assert aims("enchant weapon", rat + bob + pin) == ["pin"]


def test_the_moment_offers_healing_before_other_spells_and_a_skill_by_its_verb():
    game, ann = scene(class_name="cleric", level=30)
    lines = list(offered(game, ann).values())
    assert lines.index("cast 'cure critical'") < lines.index("cast 'armor'")
    game, ann = scene(class_name="thief", level=30)
    assert "sneak" in offered(game, ann).values()


def test_a_potion_is_first_for_quaffing():
    game, ann = scene(carried={"vial": {"kind": "potion", "magic": {"spells": ["armor"]}}})
    assert verbs(game, ann, "vial")[0] == "Quaff"


def test_a_portal_is_for_entering_and_an_open_chest_for_closing():
    chest = {"kind": "container", "container": {"capacity": 9, "lid": {"state": "open"}}}
    game, ann = scene(lying={"gap": {"kind": "portal", "portal": {"to": 1}}, "chest": chest})
    assert "Enter" in verbs(game, ann, "gap")
    assert "Close" in verbs(game, ann, "chest") and "Open" not in verbs(game, ann, "chest")


def test_a_tap_names_a_thing_by_its_noun():
    game, ann = scene(carried={"long sword": {}})
    assert offered(game, ann, "long")["Drop a long sword"].startswith("drop sword#")


def test_a_lid_with_a_keyhole_can_be_unlocked_and_by_a_thief_picked():
    chest = {
        "kind": "container",
        "container": {"capacity": 9, "lid": {"state": "closed", "key": 1}},
    }
    for class_name, picks in (("warrior", False), ("thief", True)):
        game, ann = scene(lying={"chest": chest}, class_name=class_name, level=30)
        menu = verbs(game, ann, "chest")
        assert "Unlock" in menu and ("Pick" in menu) == picks
