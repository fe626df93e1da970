"""A plugin changes what the game already has."""

import pytest

from mudserv import api
from mudserv.engine.dispatch import Dispatcher
from mudserv.game.staff.plugins import PluginProblem
from mudserv.testing import TestGame
from tests.support.plugins import Listed, verb

YARD = """
id = 1
name = "Yard"
rooms = [
  { id = 1, name = "Yard", terrain = "inside", flags = ["lit"], exits.north.to = 2 },
  { id = 2, name = "Shed", terrain = "inside", flags = ["lit"] },
]
items = [{ id = 1, name = "a rake", keywords = "rake" }]

[[mobs]]
id = 1
name = "a hen"
keywords = "hen"
level = 10
flags = ["sentinel"]
behaviors = ["janitor"]
"""
ANSWER = "The plugin answers."


def playing(*declared, role="player", **options):
    game = TestGame(YARD, plugins=[Listed(*declared)], **options)
    return game, game.join("Ann", "mage", role=role)


def prefaced(syntax, words="First.", **options):
    @api.command(syntax, replaces=True, **options)
    def handler(turn, original):
        turn.reply(words)
        original()

    return handler


def test_a_replacement_calls_the_original_and_keeps_its_words_and_help():
    game, ann = playing(prefaced("look"), prefaced("north"))
    game.item(1, 1)
    assert ann.do("l rake") == ann.do("loo rake") == "First.\nYou see a rake."
    assert "Look around" in ann.do("help look")
    assert ann.do("n").startswith("First.\nShed")


def test_a_replacement_keeps_the_originals_rights_and_position():
    _, ann = playing(prefaced("freeze"), prefaced("look"))
    assert "no command" in ann.do("freeze ann")
    ann.do("sleep")
    assert "asleep" in ann.do("look")


def test_a_replacement_with_its_own_pattern_passes_words_on():
    @api.command("say [<loudly:word>] <words:text>", replaces=True)
    def say(turn, original, words, loudly=""):
        """Speak up."""
        original(words.upper() if loudly == "loudly" else None)

    game, ann = playing(say)
    assert ann.do("say loudly hi") == 'You say, "HI"'
    assert ann.do("say well hi") == 'You say, "well hi"'
    assert "Speak up." in ann.do("help say")
    game.turn(lambda: game.world.part(Dispatcher).request(ann.player, "say", text="asked"))
    assert ann.read() == 'You say, "asked"'


def test_replacements_stack():
    first, second = Listed(verb("hello"), prefaced("hello", "A.")), Listed(name="z")
    second.declared = [prefaced("hello", "Z.")]
    assert TestGame(YARD, plugins=[first, second]).join("Ann").do("hello") == f"Z.\nA.\n{ANSWER}"


def test_a_plugins_verb_wins_its_name_and_the_games_own_is_still_there():
    game, ann = playing(verb("say"), verb("bash"), verb("l"), role="admin")
    assert ann.do("say") == ann.do("bash") == ann.do("l") == ANSWER
    assert ann.do("game.say hi") == 'You say, "hi"' and "Yard" in ann.do("look")
    assert "the game's own is game.say" in ann.do("plugins")
    game.turn(lambda: game.world.part(Dispatcher).request(ann.player, "say", text="asked"))
    assert ann.read() == 'You say, "asked"'


def test_a_clash_of_aliases_costs_only_the_alias():
    _, ann = playing(verb("nap", aliases=("n", "look", "doze")), role="admin")
    assert ann.do("nap") == ann.do("doze") == ANSWER
    assert "Shed" in ann.do("n") and "Shed" in ann.do("look")
    assert "nap lacks its alias n" in ann.do("plugins")


def test_a_removed_verb_takes_its_help_and_frees_its_name():
    rules = {"channels": '[channels.scan]\nabout = "A band."\nmine = "Sent."\ntheirs = "{text}"'}
    _, ann = playing(*api.remove_verbs("quaff", "smile", "l", "scan"), rules=rules)
    assert all("no command" in ann.do(each) for each in ("quaff x", "smile", "l"))
    assert "quaff" not in ann.do("commands") and "Usage: quaff" not in ann.do("help quaff")
    assert "Yard" in ann.do("look") and ann.do("scan hello") == "Sent."


@pytest.mark.parametrize(
    "misspelt",
    [
        prefaced("lok"),
        *api.remove_verbs("lok"),
        api.spell("lok", replaces=True),
        api.behavior("lok", replaces=True)(print),
    ],
)
def test_a_misspelt_name_is_reported(misspelt):
    with pytest.raises(PluginProblem, match=r"there is no .*'lok'"):
        playing(misspelt)


def test_a_spell_is_replaced_field_by_field_and_may_run_the_original():
    # The plugin's own effect has the name of one that the original uses.
    marked = api.effect("damage", api.EffectSettings)(lambda *_: True)
    effects = [{"effect": "original"}, {"effect": "damage", "seen": "{target} is marked."}]
    game, ann = playing(marked, api.spell("magic missile", replaces=True, effects=effects))
    hen = game.mob(1, 1)
    health = hen.health
    game.turn(api.cast_freely, game.world, ann.player, "magic missile", hen)
    assert "A hen is marked." in ann.read() and hen.health < health
    assert "magic missile" in ann.do("spells")


def test_a_plugins_spell_or_behavior_wins_its_name():
    sweep = api.behavior("janitor")(lambda world, mob: api.echo(mob.room, "Cluck."))
    game, ann = playing(api.spell("fireball", help="A sweet.", aim="self"), sweep, role="admin")
    game.mob(1, 1)
    game.wait(30)
    assert "Cluck." in ann.read() and "A sweet." in ann.do("help fireball")
    assert ann.do("plugins").count("takes the place of the game's own") == 2


def test_a_behavior_is_replaced_and_may_run_the_original():
    @api.behavior("janitor", replaces=True)
    def sweep(world, mob, original):
        api.echo(mob.room, "Cluck.")
        original()

    game, ann = playing(sweep)
    hen, rake = game.mob(1, 1), game.item(1, 1)
    game.wait(120)
    assert "Cluck." in ann.read() and rake.holder is hen


def test_lines_are_added_to_what_is_looked_at():
    def noting(kind):
        return api.look(kind)(lambda world, viewer, thing: [api.sentence(f"A {kind.__name__}.")])

    game, ann = playing(*map(noting, (api.Room, api.Item, api.Mob)))
    game.mob(1, 1), game.item(1, 1)
    assert "A Room.\nExits" in ann.do("look")
    assert ann.do("look rake").endswith("A Item.") and ann.do("look hen").endswith("A Mob.")
    assert "A Mob." not in ann.do("look me") and "A Room." in ann.do("north")


def test_a_faulty_addition_costs_only_its_lines():
    game, ann = playing(api.look(api.Item)(lambda *_: ["no line"]))
    faults = []
    game.world.turns.on_fault = faults.append
    game.item(1, 1)
    assert ann.do("look rake") == "You see a rake." and "sentence" in str(faults[0])


def test_a_skill_is_listed_as_one_and_has_its_verb():
    success = {"actor": "You whistle."}
    whistle = api.skill("whistle", help="Loud.", aim="self", verb="scan", success=success)
    game, ann = playing(whistle, api.skill("welding", help="Hot.", learned_by={"mage": 1}))
    assert "welding" in ann.do("skills") and "welding" not in ann.do("spells")
    assert "no training in whistle" in ann.do("scan")
    game.turn(api.set_proficiency, game.world, ann.player, "whistle", 100)
    assert "You whistle." in ann.do("scan")


def test_a_channel_is_a_command_and_takes_notices():
    game, ann = playing(api.channel("radio", about="Ship to shore."))
    bob = game.join("Bob", room=2)
    assert ann.do("radio hello") == "[radio] You: hello" and bob.read() == "[radio] Ann: hello"
    bob.do("toggle radio")
    game.turn(lambda: api.announce(game.world, "radio", "{what} ahead.", what="<red>Rocks"))
    assert ann.read() == "[radio] <red>Rocks ahead." and not bob.read()
