"""Arithmetic in the tables, and the settings that every effect takes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mudserv.app.problem import OperatorError
from mudserv.engine.content.terms import Slot, Stat
from mudserv.game.magic.book import Ability, Aim
from mudserv.game.magic.effect import Casting
from mudserv.game.magic.expressions import check
from tests.support.yard import Yard, now


@pytest.fixture(scope="module")
def casting():
    game = Yard()
    ann = game.hero(level=7).player
    game.thing("blade", ann, Slot.WIELD)
    rat = game.beast(
        alignment=-900, flags=["undead"], conditions=["flying"], resistances={"fire": 100}
    )
    spell = Ability(name="test", help="", aim=Aim.FOE, by_level=(0, 5, 9))
    return Casting(game.world, ann, spell, 20, rat)


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("1 + (level >= 18) + (level >= 25)", 2),
        ("-(level // 8) * 2", -4),
        ("level / 0 + level // 0", 0),
        ("dice(level, 1) + between(3, 1) + min(figure, 100)", 32),
        ("dice(-3, 8)", 0),
        ("caster.level if target.evil and not target.good else 0", 7),
        ("target.has('sanctuary', 'undead') + target.has('flying') + caster.has('warrior')", 3),
        ("target.has('blind') or caster.mob or target.item or target.worn", False),
        ("target.immune('fire') + 2 * target.immune('cold')", 1),
        ("caster.stat('strength') - target.stat('strength')", 4),
        ("caster.stands_in('inside') + caster.stands_in('peaceful')", 1),
        ("caster.wears('wield') + caster.wears('head') + caster.armed", 2),
    ],
)
def test_values(casting, source, value):
    assert casting.value(source) == value


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("levle + 1", "'levle'.*level"),
        ("dice(1)", "takes 2"),
        ("caster.password_hash", "cannot use 'password_hash'"),
        ("caster.room.zone", "cannot hold"),
        ("__import__('os')", "cannot use"),
        ("9 ** 9 ** 9", "cannot hold"),
        ("'a' * 9", "cannot hold"),
        ("target.has(level)", "words in quotes"),
        ("1 +", "not an expression"),
    ],
)
def test_mistakes(source, complaint):
    with pytest.raises(ValueError, match=complaint):
        check(source)


WORDS = "level caster.level target.has('x') dice( min( ) ( , + - * / // < and not if else 0 7"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=7))
def test_what_passes_the_check_has_a_value(casting, words):
    try:
        check(source := " ".join(words))
    except ValueError:
        return
    assert isinstance(casting.value(source), int | float)


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ('effects = [{ effect = "heal", amount = "levle" }]', "levle"),
        ('effects = [{ effect = "adjust", when = "1 +" }]', "not an expression"),
        ('needs."target.flies" = "No."', "flies"),
        ('needs."target.mob" = "No, {who}."', "no slot"),
        ('mishaps = [{ effect = "sing" }]', "unknown effect"),
        ('effects = [{ effect = "spell", name = "armor" }]', "runs another spell"),
    ],
)
def test_a_mistake_in_a_table_names_its_file(lines, complaint):
    with pytest.raises(OperatorError, match=f"spells.toml:.*{complaint}"):
        Yard(rules={"spells": f"[armor]\n{lines}"})


def test_effects_can_be_conditional_borrowed_and_on_the_caster():
    effects = """[
      { effect = "adjust", on = "caster", moves = -10, alignment = -2000, lag = 4 },
      { effect = "adjust", when = "target.player", health = -5 },
      { effect = "spell", name = "armor", level = "level * 3" },
      { effect = "spell", name = "no such spell" },
    ]"""
    game = Yard(rules={"spells": f'["magic missile"]\neffects = {effects}'})
    ann, rat = game.hero("Ann", "mage", 2), game.beast(health="50")
    now(ann, "cast magic rat")
    player = ann.player
    assert (player.stat(Stat.MOVES) - player.moves, player.alignment) == (10, -1000)
    assert (player.busy_until, rat.health, rat.affects["armor"].level) == (8, 50, 6)
