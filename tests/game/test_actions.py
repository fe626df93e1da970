"""What is offered for a thing and for the moment comes from the commands, and works."""

import pytest

from mudserv.engine.dispatch import Dispatcher, Turn, command
from mudserv.engine.world import EMBODIED
from mudserv.game.clients.actions import ThingActions, for_a_thing, for_the_moment
from mudserv.testing import TestGame

SHOP, LAIR = 209, 105


def offered(game, seat, thing=""):
    turn = Turn(game.world, seat.player, seat.player.rights)
    found = for_a_thing(turn, thing) if thing else for_the_moment(turn)
    return {f"{each.label} {each.detail}".strip(): each.line for each in found}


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
