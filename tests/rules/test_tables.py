"""A home's tables, laid over the bundled ones."""

import re
from pathlib import Path

import pytest

from harness.server import mudserv
from mudserv import api
from mudserv.app.problem import OperatorError
from mudserv.game.tuning import classes
from tests.support.yard import Yard

MANUAL = (Path(__file__).parents[2] / "docs" / "rules.md").read_text()
CLASSES = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_manuals_example_adds_changes_and_removes():
    game, plain = Yard(rules={"classes": CLASSES}), Yard()
    assert list(classes(game.world)) == ["warrior", "cleric", "mage", "ranger"]
    assert list(classes(plain.world)) == ["warrior", "cleric", "mage", "thief"]
    skills = game.hero(level=5).do("skills")
    assert re.search(r"dodge +65%", skills) and "bash" in skills and "\nkick" not in skills
    assert "level 1 human ranger" in game.hero("Bob", "ranger").do("score")


def test_socials_channels_spells_and_figures_can_be_changed():
    game = Yard(
        rules={
            "socials": 'remove = ["accuse"]\n[[socials]]\nname = "ack"\nalone.actor = "Ack!"\n'
            '[[socials]]\nname = "zoom"\nalone.actor = "Whee."',
            "channels": 'remove = ["channels.auction"]\n[channels.ooc]\nabout = "Out of character."'
            '\nmine = "[ooc] {text}"\ntheirs = "[ooc] {speaker}: {text}"',
            "spells": 'remove = ["armor"]\n["magic missile"]\nmana = 1',
            "calendar": "first_hour = 15",
        }
    )
    ann, bob = game.hero("Ann", "mage"), game.hero("Bob")
    ann.read()
    assert ann.do("ack", "zoom", "ooc hi") == "Ack!\nWhee.\n[ooc] hi"
    assert bob.read() == "Ann makes a noise like a stepped-on duck.\n[ooc] Ann: hi"
    assert "accuse" not in ann.do("socials") and "auction" not in ann.do("channels")
    assert "1 mana" in ann.do("spells") and not re.search(
        r"(?<!enchant )armor", ann.do("spells", "help mage")
    )
    assert "3 in the afternoon" in ann.do("time")


@pytest.mark.parametrize(
    ("table", "text", "line", "cause"),
    [
        ("classes", "[mage]\n\nsumary = 'x'", 3, "did you mean 'summary'"),
        ("classes", "[mage.learns]\narmor = 2\nfirebal = 3", 3, "did you mean 'fireball'"),
        ("classes", "\nremove = ['theif']", 2, "did you mean 'thief'"),
        ("classes", "remove = 'thief'", 1, "expected a list"),
        ("classes", "[mage\n", 1, "not valid TOML"),
        ("combat", "[fighting]\nround_seconds = 'two'", 2, "expected a number"),
        ("combat", "[fighting]\nround_seconds = 0", 2, "expected a number >= 0.1"),
        ("combat", "remove = ['death']", 1, "`death` is missing"),
        ("calendar", "\nmonths = []", 2, "length >= 1"),
        ("spells", "\n[zap]\naim = 'foe'", 2, "`help` is missing"),
        ("spells", "[harm]\neffects = [\n{ effect = 'damage', tipe = 1 }]", 3, "mean 'type'"),
        ("socials", "[[socials]]\nname = 'x'\n[[socials]]\nname = 'ack'\nalon = 1", 5, "'alone'"),
        ("socials", "[[socials]]\nalone.actor = 'x'", 1, "needs a name"),
        ("kits", "\n[[everyone]]\nname = 'a hat'", 2, "`keywords` is missing"),
        ("channels", "[channels.gossip]\nmine = '{txt}'", 2, "did you mean 'text'"),
        ("channels", "\n[channels.look]\nabout = ''\nmine = ''\ntheirs = ''", 2, "is taken"),
        ("skills", "[kick]\nverb = 'look'", 2, "is taken"),
        ("weather", "remove = ['rain']", 1, "rain"),
        ("clases", "", 0, "did you mean 'classes'"),
    ],
)
def test_a_mistake_names_its_file_line_and_cause(table, text, line, cause):
    with pytest.raises(OperatorError) as raised:
        Yard(rules={table: text})
    assert str(raised.value).startswith(f"{table}.toml:{line}: " if line else f"{table}.toml: ")
    assert cause in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = '[mage]\r\n\r\nsummary = "Lives in a café, and is naïve about déjà vu."\r\n'
    (tmp_path / "Classes.TOML").write_bytes(text.encode(encoding))
    (tmp_path / ".#classes.toml").write_text("an editor's lock")
    assert "café" in classes(Yard(rules=tmp_path).world)["mage"].summary


def test_a_class_of_the_homes_own_outlasts_its_file():
    game = Yard(rules={"classes": CLASSES})
    game.hero("Ann", "ranger", 5).do("quit")
    game = Yard(database=game.database)
    ann = game.come_back()
    game.turn(api.set_level, game.world, ann.player, 6)
    assert "cure light" in ann.do("spells") and ann.player.stat(api.Stat.MOVES) == 150


def test_removing_a_class_and_a_spell_costs_a_character_nothing():
    game = Yard()
    ann = game.hero("Ann", "mage", 10)
    game.turn(api.set_proficiency, game.world, ann.player, "armor", 88)
    before = ann.do("score")
    ann.do("quit")
    rules = {"classes": 'remove = ["mage"]', "spells": 'remove = ["armor"]'}
    game = Yard(database=game.database, rules=rules)
    ann = game.come_back()
    ann.read()
    assert ann.do("score") == before
    assert api.proficiency(game.world, ann.player, "lightning bolt") == 65
    assert api.proficiency(game.world, ann.player, "armor") == 0
    health = ann.player.stat(api.Stat.HEALTH)
    game.turn(api.set_level, game.world, ann.player, 11)
    assert ann.player.stat(api.Stat.HEALTH) > health
    ann.do("quit")
    game = Yard(database=game.database)
    assert api.proficiency(game.world, game.come_back().player, "armor") == 88


def test_a_class_that_is_only_named_has_pools_to_play_with():
    game = Yard(rules={"classes": "[engineer]\nsummary = 'Mends.'\nfigures.mana = [5, 0, 0]"})
    ann = game.join("Ann", "engineer")
    assert "Health 32 of 32, Mana 5 of 5, Moves 104 of 104" in ann.do("score")
    assert ann.do("skills") == "Your class learns no skills."
    assert ann.do("help engineer").endswith("Mends.")


def test_a_table_saved_as_text_is_not_passed_over(home):
    (home / "rules").mkdir(parents=True)
    (home / "rules" / "races.toml.txt").write_text('remove = ["*"]')
    assert "races.toml.txt: it is not read" in mudserv("rules", "show", "--home", home).stderr


@pytest.mark.parametrize(
    ("table", "text", "told"),
    [
        ("skills", '[kick]\nverb = "Kick out"', "must be one word, in lower case"),
        ("kits", 'everyone = [{ name = "a hat", keywords = "hat", slots = ["horn"] }]', "horn"),
        ("terms", '[directions.in]\nopposite = "in"\nbearing = "in"', "bearing: "),
        ("creation", '[questions.class]\noptions.a = { summary = "A." }', "a key of its own"),
        ("creation", '[questions.past]\noptions."a,b" = { summary = "A." }', "hold a comma"),
        ("features", 'without = ["moves"]', 'write `remove = ["stats.moves"]`'),
    ],
)
def test_a_table_that_cannot_work_is_refused_with_the_cause(table, text, told):
    with pytest.raises(OperatorError, match=re.escape(told)):
        Yard(rules={table: text})
