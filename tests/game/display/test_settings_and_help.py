import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mudserv.engine.world import Rights
from mudserv.game.clients.preferences import Preferences
from mudserv.game.help.manual import general_topics
from mudserv.game.targets import parse_selector

CUSTOMARY = """
n:north e:east s:south w:west u:up d:down ne:northeast l:look lo:look i:inventory inv:inventory
k:kill g:get c:cast t:tell eq:equipment sc:score ex:exits exa:examine h:help p:put o:open op:open
cl:close loc:lock unl:unlock dr:drink dro:drop gi:give wea:wear wie:wield ho:hold rem:remove
sa:say sac:sacrifice gos:gossip sh:shout em:emote whi:whisper whe:where li:list bu:buy sel:sell
val:value dep:deposit wit:withdraw bal:balance com:commands ti:time weat:weather to:toggle
al:alias pro:prompt que:quests ent:enter reca:recall sca:scan fil:fill pou:pour don:donate
"""


def test_customary_prefixes(game):
    wanted = dict(pair.split(":") for pair in CUSTOMARY.split())
    for rights in (Rights.PLAYER, Rights.PLAYER | Rights.BUILDER | Rights.ADMIN | Rights.OWNER):
        verbs = game.scheduler.dispatcher.verbs(rights)
        assert {word: verbs.find(word).verb for word in wanted if word in verbs} == wanted


@given(st.text("all.*0123 é²sword", min_size=1))
def test_any_phrase_selects_sensibly(typed):
    selector = parse_selector(typed)
    assert selector.skip >= 0
    assert selector.count is None or (selector.count >= 1 and selector.words)


def test_prompt_codes(ann):
    player = ann.player
    ann.do("prompt <red>%h/%H</> %g %r #%R [%e] %z %p%o 100%% %q>")
    assert str(ann.prompt) == (
        f"{player.health}/{player.health} {player.gold} Green #1 [n w] The Village standing"
        " 100% %q> "
    )
    ann.do("open hatch", "d")
    assert "? #? [?]" in str(ann.prompt)
    ann.do("prompt none")
    assert str(ann.prompt) == ""
    ann.do("prompt default")
    assert str(ann.prompt).endswith("mv> ")


def test_aliases(ann):
    ann.do("alias two say $2; say $1 and $*")
    assert ann.do("two a b") == 'You say, "b"\nYou say, "a and a b"'
    assert ann.do("alias say say well", "say now").endswith('You say, "well now"')
    assert ann.do("alias") == "say  say well\ntwo  say $2; say $1 and $*"
    assert ann.do("alias unalias look") == "An alias cannot have that name."
    assert ann.do("unalias say", "say now").endswith('You say, "now"')


def test_toggles(ann):
    assert ann.do("brief") == "Brief is now on."
    assert "Geese" not in ann.do("n", "s") and "Geese" in ann.do("look")
    assert "Exits" not in ann.do("toggle autoexit off", "look")
    assert "from 20 to 250" in ann.do("width 3")
    ann.do("toggle wid 60", "pagelength off", "colour off", "toggle screen on")
    chosen = ann.player.facet(Preferences)
    assert (chosen.width, chosen.page_length, chosen.color) == (60, 0, False)
    assert ann.screen_reader
    assert "width, 60, Wrap" in ann.do("toggle")


@pytest.mark.parametrize(
    ("topic", "shown"),
    [
        ("", "Topics: start, targets"),
        ("l", "look\nUsage: look [<what>]"),
        ("'magic missile'", "magic missile"),
        ("hunger", "Nobody starves in this village."),
        ("thirst", "slows your recovery"),
        ("accessib", "screenreader on"),
        ("invntory", "Perhaps you mean: inventory"),
        ("search diagonals", "That is mentioned in: run"),
        ("markup", "no help on"),
        ("search server's notices", "no help on"),
    ],
)
def test_help(ann, topic, shown):
    assert re.search(shown.replace("[", r"\["), ann.do(f"help {topic}"))


def test_every_command_has_help_and_help_names_only_real_commands(game, ann):
    verbs = game.scheduler.dispatcher.verbs(ann.player.rights)
    listed = ann.do("commands")
    for command in verbs.commands:
        assert command.verb in listed or command.topic == "socials"
        assert f"Usage: {command.verb}" in ann.do(f"help {command.verb}")
    for topic in general_topics(game.world):
        for word in re.findall(r"<command>([a-z]{2,})", topic.text):
            assert word in verbs.by_name, word
