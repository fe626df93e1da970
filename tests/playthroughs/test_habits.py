"""What veterans type without thinking, and what newcomers try."""

import msgspec
import pytest

from mudserv.engine.content.terms import Stat
from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.game import waking
from mudserv.game.behaviors.life import wander
from mudserv.game.quests.quests import Journal
from mudserv.game.ruleset import formulas
from mudserv.importers import load_world
from mudserv.testing import TestGame
from tests.support.shared import WORLDS, needs_worlds
from tests.support.store_world import load, log_in
from tests.support.tables import CLASSES, HOUR
from tests.support.yard import ZONE, Yard, now

CUSTOMARY = """
    north east south west up down look examine exits scan open close lock unlock pick enter recall
    where areas map score inventory equipment affects worth who time weather help commands practice
    train skills spells title description password save quit get put drop give wear wield hold
    remove eat drink fill pour quaff recite use zap sacrifice donate compare list buy sell value
    deposit withdraw balance consider kill flee wimpy assist rescue kick bash backstab sneak hide
    steal track cast sit rest sleep wake stand follow group split order say tell reply whisper
    gossip shout gtell emote socials ignore mail board afk bug typo idea prompt alias toggle brief
    compact color autoexit autoloot autogold autosac autoassist visible report levels diagnose
"""
SHORT = """
    n:north e:east s:south w:west u:up d:down l:look i:inventory k:kill g:get c:cast t:tell
    eq:equipment sc:score inv:inventory exa:examine ex:exits op:open cl:close unl:unlock
    rec:recall wh:who whe:where aff:affects wor:worth prac:practice pra:practice tra:train
    sk:skills ge:get dro:drop gi:give we:west wea:wear wie:wield wi:wield ho:hold rem:remove
    dri:drink qua:quaff reci:recite sac:sacrifice don:donate comp:compare li:list val:value
    dep:deposit with:withdraw bal:balance con:consider ki:kill fl:flee res:rest
    resc:rescue bs:backstab back:backstab sn:sneak ca:cast st:stand sl:sleep fol:follow
    gr:group ord:order ':say ::emote te:tell rep:reply gos:gossip sho:shout gt:gtell tog:toggle
    pu:put sel:sell ea:east eat:eat sa:say he:help hel:help lo:look vis:visible
"""


@pytest.mark.parametrize("role", ["player", "owner"])
def test_customary_words_mean_what_they_always_have(tarry, role):
    verbs = tarry.scheduler.dispatcher.verbs(tarry.join("Ann", role=role).player.rights)
    wanted = dict(pair.rsplit(":", 1) for pair in SHORT.split())
    wanted |= {verb: verb for verb in CUSTOMARY.split()}
    found = {word: getattr(verbs.find(word), "verb", None) for word in wanted}
    assert {word: verb for word, verb in found.items() if verb != wanted[word]} == {}


def test_every_command_has_help_and_answers_when_typed_alone(tarry):
    ann = tarry.join("Ann", room=200)
    for command in tarry.scheduler.dispatcher.verbs(ann.player.rights).commands:
        assert f"Usage: {command.verb}" in now(ann, f"help {command.verb}")
        if not command.whole:
            assert now(ann, command.verb), command.verb
            now(ann, "/a" if ann.session.dialogue else "stand")


def test_a_newcomers_plain_english(tarry):
    ann, bob = tarry.join("Ann"), tarry.join("Bob", room=200)
    assert ann.do("go north").startswith("The Cloakroom")
    assert not bob.read(), "`go` is not short for `gossip`"
    assert ann.do("look around").startswith("The Cloakroom")
    assert ann.do("pick up coat") == "You get a deputy's coat."
    assert ann.do("use coat") == "You wear a deputy's coat on your body."
    assert ann.do("take off coat") == "You stop using a deputy's coat."


def test_wear_picks_what_can_be_worn(tarry):
    ann = tarry.join("Ann", role="builder")
    for item in (400, 608):
        tarry.item(item, ann.player)
    assert ann.do("wear mail") == "You wear a coat of herring mail on your body."
    assert ann.do("wear mail") == "You are already using a coat of herring mail."


def test_a_tap_on_a_shopkeeper_offers_the_wares(tarry):
    ann = tarry.join("Ann", room=107)
    offered = ann.do("actions dot")
    assert "List" in offered and "Kill" not in offered


def test_new_work_is_mentioned_once(tarry):
    ann = tarry.join("Ann", room=322)
    ann.player.facet(Journal).active[201] = 0
    assert ann.do("south").count("has work for you") == 1


def test_talking_to_someone_tells_what_they_are_for(tarry):
    ann = tarry.join("Ann", room=220)
    assert ann.do("talk to marian").endswith("can help you with: rent, list, quest list")
    tarry.turn(tarry.world.place, ann.player, tarry.world.rooms[203])
    ann.do("ask quill about the debt")
    tarry.wait(2)
    assert "Forty installments" in ann.read()


def test_small_commands(yard):
    ann, bob = yard.hero("Ann", "mage", 4), yard.hero("Bob")
    now(ann, "cast invis")
    assert now(ann, "visible").startswith("You show yourself.")
    assert bob.read().endswith("Ann steps into view.")
    assert "burning hands" in ann.do("levels").splitlines()[1]
    assert bob.do("report").startswith(f'You say, "I have {bob.player.health}/')
    rat = yard.beast(health="1")
    yard.thing("tail", rat)
    assert bob.do("diagnose rat") == "A rat is unhurt."
    bob.do("kill rat")
    assert now(bob, "loot") == "You get a tail from the corpse of a rat."


def test_drink_spoils_the_aim_until_it_is_slept_off(yard):
    ann = yard.hero()
    sober = formulas(yard.world).rating(ann.player, Stat.HITROLL)
    yard.thing("keg", ann.player, drink={"liquid": "rum", "endless": True})
    assert "You are drunk" in ann.do("drink keg", "drink keg")
    assert formulas(yard.world).rating(ann.player, Stat.HITROLL) <= sober - 4
    yard.wait(4 * HOUR + 1)
    assert "Your head clears." in ann.read()
    assert formulas(yard.world).rating(ann.player, Stat.HITROLL) == sober


def test_a_note_is_written_once_and_outlives_a_crash(tarry, starter_world):
    ann, bob = tarry.join("Ann"), tarry.join("Bob")
    tarry.item(221, ann.player)
    assert ann.do("write on sheet") == "You have nothing to write with."
    tarry.item(220, ann.player)
    assert "You write on" in ann.do("write sheet", "Gone <red>fishing {x}", "/s")
    assert "written on already" in ann.do("write on sheet")
    ann.do("give sheet bob")
    bob = log_in(TestGame(starter_world, database=tarry.database), "Bob")
    assert bob.do("read sheet").endswith("In the hand of Ann:\nGone <red>fishing {x}")


@pytest.mark.parametrize("class_name", CLASSES)
def test_a_class_kit_is_ready_for_use_and_is_saved(class_name):
    zone = msgspec.toml.decode(ZONE, type=Zone)
    source = WorldSource(manifest=Manifest(class_kits=True), zones=(zone,))
    game = TestGame(source)
    ann = game.join("Ann", class_name)
    assert "You eat" in ann.do("eat bread")
    assert "You drink water" in ann.do("drink gourd")
    saved = load(TestGame(source, database=game.database), "Ann")
    assert {item.slot for item in saved.worn} == {"light", "wield", "body"}
    assert saved.gold > 0


@needs_worlds
def test_two_newcomers_to_an_imported_world_have_something_to_hand_over():
    game = TestGame(load_world(WORLDS / "circle31/lib"))
    ann, bob = game.join("Ann"), game.join("Bob", "mage")
    assert ann.player.room.id == 3001
    ann.do("give bread bob", "give 5 coins bob")
    assert bob.read() == "Ann gives you a round of oat bread.\nAnn gives you 5 coins."


def test_a_huge_area_wakes_a_part_at_a_time():
    count = 2 * waking.MAX_AT_ONCE
    rooms = ", ".join(f'{{ id = {each}, name = "Pen" }}' for each in range(1, count))
    game = Yard(f'id = 1\nname = "Farm"\nrooms = [{rooms}]')
    goat = game.beast("goat", room=1, flags=[]).proto
    for room in range(2, count):
        game.mob(goat.id, room)

    def stirring():
        goats = game.world.mobs_of[goat.id]
        return sum(game.world.timers.remaining(wander, each) is not None for each in goats)

    game.join("Ann")
    assert 0 < stirring() <= waking.MAX_AT_ONCE
    game.wait(1)
    assert stirring() == count - 1
