import re

import pytest

from mudserv.engine.content.terms import Position, Stat
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import remove_affect
from mudserv.game.characters.positions import set_position
from mudserv.game.characters.skills import set_proficiency
from mudserv.game.combat.corpses import make_corpse
from mudserv.game.display.views import Affects
from mudserv.game.followers.pets import purge
from mudserv.game.magic.book import Ability, Aim, Book, ExtraSpell
from mudserv.game.magic.casting import cast_freely
from mudserv.game.magic.effect import EffectSettings, effect
from tests.support.shared import WORLDS, needs_worlds
from tests.support.tables import ABILITIES
from tests.support.yard import CHAPEL, HOME, LANE, YARD, Yard, now

SPELLS = [each for each in ABILITIES.values() if not each.is_skill]


@pytest.mark.parametrize(
    "typed", ["cast 'magic missile' rat", "c m m rat", 'c "mag" rat', "CAST Magic Missile RAT"]
)
def test_a_spell_is_told_to_caster_and_bystander(game, typed):
    ann, bob = game.hero("Ann", "mage"), game.hero("Bob")
    game.beast(health="100")
    mana = ann.player.mana
    assert ann.do(typed) == "You cast magic missile on a rat.\nYour magic missile hurts a rat. (8)"
    assert bob.read() == "Ann casts magic missile on a rat.\nAnn's magic missile hurts a rat."
    assert ann.player.mana == mana - 7


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("cast fireball", "You will learn fireball at level 18."),
        ("cast heal", "You have no training in heal."),
        ("cast ''", "You know no such spell. spells lists yours."),
        ("cast '", "You know no such spell. spells lists yours."),
        ("cast magic missile", "On whom?"),
        ("cast magic missile me", "You think better of it."),
        ("cast armor zebra", "Nobody here is called 'zebra'."),
    ],
)
def test_a_refused_spell_costs_nothing(game, typed, told):
    ann = game.hero(class_name="mage")
    assert ann.do(typed) == told
    assert (ann.player.mana, ann.player.busy_until) == (ann.player.stat(Stat.MANA), 0)


def test_a_fizzle_costs_half(game):
    ann = game.hero(class_name="mage")
    game.dice.luck = 0.99
    assert ann.do("cast armor") == "The words of armor slip away from you."
    assert ann.player.mana == ann.player.stat(Stat.MANA) - 6


def test_a_saving_throw_halves_damage_and_stops_a_curse(game):
    ann = game.hero(class_name="mage", level=10)
    game.beast(health="1000", stats={"saves": 50})
    assert ann.do("cast magic missile rat").endswith("(9)")
    assert now(ann, "cast blindness").endswith("A rat resists.")


def test_an_affect_shows_renews_and_wears_off(game):
    ann, bob = game.hero("Ann", "cleric"), game.hero("Bob")
    bare = bob.player.stat(Stat.ARMOR)
    ann.do("cast armor bob")
    assert bob.read() == "Ann casts armor on you.\nThe air hardens around you."
    now(ann, "cast armor bob")
    assert bob.player.stat(Stat.ARMOR) == bare + 30
    assert bob.do("affects").endswith("armor  15 minutes  +30 armor")
    assert [name for name, _ in bob.state(Affects).ends_at] == ["armor"]
    game.wait(901)
    assert "The air around you softens." in bob.read()
    assert (bob.player.stat(Stat.ARMOR), bob.state(Affects).ends_at) == (bare, ())


def test_invisibility_lasts_until_the_first_blow(game):
    ann, bob = game.hero("Ann", "mage", 5), game.hero("Bob")
    game.beast(health="100")
    ann.do("cast invis")
    assert "Ann fades from sight." in bob.read()
    assert "Ann" not in bob.do("look")
    now(ann, "kill rat")
    assert "Ann's punch" in bob.read()


def test_a_sleeper_wakes_only_to_a_blow(game):
    ann, rat = game.hero(class_name="mage", level=10), game.beast(health="100")
    assert ann.do("cast sleep rat").endswith("A rat slumps, fast asleep.")
    game.wait(20)
    assert ann.do("wake rat") == "A rat will not wake."
    assert ann.player.opponent is None
    ann.do("kill rat")
    assert rat.awake


def test_a_mob_gets_up_when_the_sleep_wears_off(game):
    ann, rat = game.hero(class_name="mage", level=10), game.beast()
    ann.do("cast sleep rat")
    game.wait(100)
    assert not rat.awake
    game.wait(30)
    assert "A rat wakes and gets up." in ann.read()


def test_poison_wears_down_but_does_not_kill_and_can_be_cured(game):
    ann = game.hero(class_name="cleric", level=9)
    game.thing("vial", ann.player, kind="potion", magic={"spells": ["poison"], "level": 60})
    ann.do("quaff vial")
    game.wait(60)
    assert "Poison burns in your veins. (31)" in ann.read()
    assert (ann.player.room.id, ann.player.health < 5) == (YARD, True)
    assert "The poison leaves you." in ann.do("cast cure poison")
    assert not ann.player.affects


def test_dispel_strips_a_foes_spells(game):
    ann, rat = game.hero(class_name="mage", level=20), game.beast()
    game.turn(cast_freely, game.world, rat, "sanctuary")
    ann.do("cast dispel magic rat")
    assert not rat.affects


def test_recall_gate_and_portal(game):
    ann = game.hero(class_name="mage", level=40)
    game.beast(room=LANE)
    now(ann, "cast gate rat")
    assert ann.player.room.id == LANE
    now(ann, "cast word of recall")
    assert ann.player.room.id == HOME
    now(ann, "cast portal rat")
    now(ann, "enter portal")
    assert ann.player.room.id == LANE


def test_making_enchanting_identifying_and_locating(game):
    ann = game.hero(class_name="mage", level=24)
    game.thing("pin", ann.player, kind="weapon", weapon={"damage": "1d4"})
    assert "A captive glimmer takes shape in your hands." in now(ann, "cast continual light")
    assert "Runes crawl along a pin." in now(ann, "cast enchant weapon pin")
    assert "no magic in it yet" in now(ann, "cast enchant weapon pin")
    assert "Worn, it gives: +3 hitroll, +3 damroll." in now(ann, "cast identify pin")
    assert "A pin is with Ann." in now(ann, "cast locate object pin")


def test_a_conjured_servant_goes_when_its_time_is_up(game):
    ann = game.hero(class_name="mage", level=30)
    assert "A double of Ann now follows you." in ann.do("cast clone")
    game.wait(601)
    assert not ann.player.room.mobs


def test_potions_pills_and_scrolls_are_used_up(game):
    ann, bob = game.hero("Ann"), game.hero("Bob")
    game.thing("red vial", ann.player, kind="potion", magic={"spells": ["cure light"]})
    game.thing("pill", ann.player, kind="pill", magic={"spells": ["armor"]})
    game.thing("scroll", ann.player, kind="scroll", magic={"spells": ["bless", "fly"]})
    game.hurt(ann.player, 1)
    assert ann.do("quaff red vial") == "You quaff a red vial.\nYour cuts close."
    assert bob.read() == "Ann quaffs a red vial.\nAnn looks better."
    now(ann, "eat pill")
    assert now(ann, "recite scroll zebra") == "Nobody here is called 'zebra'."
    now(ann, "recite scroll bob")
    assert (ann.player.health, list(ann.player.affects)) == (12, ["armor"])
    assert (list(bob.player.affects), ann.player.items) == (["bless", "fly"], {})


def test_a_wand_runs_out_and_a_staff_reaches_every_foe(game):
    ann = game.hero()
    rat, mouse = game.beast(health="100"), game.beast("mouse", health="100")
    game.thing("wand", ann.player, kind="wand", magic={"spells": ["magic missile"]})
    game.thing("staff", ann.player, kind="staff", magic={"spells": ["magic missile"]})
    ann.do("zap rat")
    assert now(ann, "zap") == "A wand has no power left."
    now(ann, "brandish")
    assert (rat.health, mouse.health) == (84, 92)


@pytest.mark.parametrize("kind", ["potion", "scroll", "staff"])
def test_every_spell_works_from_an_item_without_a_fault(game, kind):
    ann = game.hero(level=60)
    for spell in SPELLS:
        game.beast(room=ann.player.room.id, health="5")
        item = game.thing("charm", ann.player, kind=kind, magic={"spells": [spell.name]})
        told = now(ann, f"use charm {'charm' if spell.aim == Aim.ITEM else 'rat'}")
        assert told, spell.name
        game.turn(reset, game.world, ann.player, item)


def test_every_spell_can_be_cast_and_says_what_came_of_it(game):
    ann = game.hero(class_name="mage", level=60)
    for spell in SPELLS:
        game.beast(health="5000")
        item = game.thing("pin", ann.player)
        set_proficiency(game.world, ann.player, spell.name, 100)
        aim = {Aim.FOE: "rat", Aim.DISTANT: "rat", Aim.ITEM: "pin", Aim.WORDS: "rat hello"}
        told = now(ann, f"cast '{spell.name}' {aim.get(spell.aim, '')}").splitlines()
        assert told[0].startswith(f"You cast {spell.name}")
        assert len(told) > 1, spell.name
        game.turn(reset, game.world, ann.player, item)


def reset(world, player, item):
    world.destroy(item)
    world.set_shrouded(world.rooms[YARD], False)
    for mob in list(world.rooms[YARD].zone.mobs):
        purge(world, mob)
    for name in list(player.affects):
        remove_affect(world, player, name)
    set_position(world, player, Position.STANDING)
    world.place(player, world.rooms[YARD])
    vitals.restore(world, player)


def test_every_spell_and_skill_has_help(game):
    assert len(SPELLS) >= 60
    assert len(ABILITIES) - len(SPELLS) >= 15
    ann = game.hero()
    for ability in ABILITIES.values():
        told = ann.do(f"help {ability.name}")
        assert re.search("Learned by|No class learns|Usage", told), ability.name


@needs_worlds
def test_every_spell_of_the_imported_families_has_a_meaning():
    notes = (WORLDS / "FORMATS.md").read_text()
    section = " ".join(notes[notes.index("Shared by the numbers") : notes.index("## 7.")].split())
    numbered = re.findall(r"\b\d+ ([a-z][a-z ]+?)(?= ?[,.(*])", section)
    listed = re.search(r"in order: (.*?)\. - ", section)[1]
    listed += ", " + re.search(r"Merc's names: (.*)\.", section)[1]
    names = numbered + re.split(r", |; and the psionic powers ", listed)
    prose = {"acid", "fire", "in", "and", "as"}
    book = Yard().world.part(Book)
    missing = [name for name in names if not book.named(name) and name.split()[0] not in prose]
    assert (len(names) > 140, missing) == (True, [])


def test_a_plugin_can_add_a_spell_and_an_effect():
    class Minting(EffectSettings, frozen=True, kw_only=True):
        coins: int

    @effect("mint", Minting)
    def mint(casting, settings):
        casting.world.pay(settings.coins * casting.level, payer=None, payee=casting.subject)
        return True

    steps = ({"effect": "mint", "coins": 3, "felt": "Your purse clinks."},)
    spell = ExtraSpell(Ability(name="windfall", help="Pays.", aim=Aim.SELF, effects=steps))
    with pytest.raises(ValueError, match="'windfall' has an unknown effect, 'mint'"):
        Yard(extra=[spell])
    game = Yard(extra=[spell, mint])
    ann = game.hero(level=2)
    set_proficiency(game.world, ann.player, "windfall", 100)
    assert (ann.do("cast wind"), ann.player.gold) == ("You cast windfall.\nYour purse clinks.", 6)
    assert "windfall" in now(ann, "spells")
    assert "Pays." in ann.do("help windfall")


def test_a_healing_of_what_cannot_be_healed_is_refused_at_start_up():
    steps = ({"effect": "heal", "stat": "strength"},)
    spell = ExtraSpell(Ability(name="vigor", help="Heals.", aim=Aim.SELF, effects=steps))
    with pytest.raises(ValueError, match="'vigor' has a faulty heal effect"):
        Yard(extra=[spell])


def test_teleport_lands_elsewhere_in_the_zone(game):
    ann = game.hero(class_name="mage", level=12)
    assert "The world folds around you." in ann.do("cast teleport")
    assert ann.player.room.id in (LANE, CHAPEL)


def test_locate_finds_a_corpse_by_its_owners_name(game):
    ann = game.hero(class_name="mage", level=24)
    for name, room in (("Bob", LANE), ("Cat", CHAPEL)):
        make_corpse(game.world, game.hero(name).player, game.world.rooms[room])
    ann.read()

    found = ann.do("cast locate object corpse bob").splitlines()[1:]
    assert found == ["The corpse of Bob lies at Lane."]


def test_locate_finds_only_what_answers_to_every_word(game):
    ann = game.hero(class_name="mage", level=24)
    for keywords in ("red pin", "red cap", "tin pin", "oak pin"):
        game.thing(keywords, game.world.rooms[LANE])
    assert ann.do("cast locate object red pin").splitlines()[1:] == ["A red pin lies at Lane."]
