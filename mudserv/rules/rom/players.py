"""What these rules ask of a new character, and do to any as they play."""

from contextlib import suppress
from functools import partial
from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.terms import DamageType, ItemKind
from mudserv.engine.world import Player, Refused, World, reaction, veto
from mudserv.game.characters.attributes import leaning
from mudserv.game.characters.figures import sheet_entry
from mudserv.game.characters.origins import answers_of
from mudserv.game.characters.presence import Entered
from mudserv.game.characters.progress import gain_experience
from mudserv.game.characters.questions import Answers, Options, question
from mudserv.game.characters.skills import Improved, Training
from mudserv.game.fights.events import Died, Fled
from mudserv.game.items.litter import crumble, leave_lying
from mudserv.game.items.wearing import wear_all
from mudserv.game.magic.devices import CHARGED
from mudserv.game.magic.events import Invoked
from mudserv.game.ruleset import formulas
from mudserv.game.spawning import spawn_item
from mudserv.game.tuning import tuning
from mudserv.rules.rom.career import Career, default_choices, enrol, experience_per_level, members
from mudserv.rules.rom.characters import Characters
from mudserv.rules.rom.figures import class_figures
from mudserv.rules.rom.rolls import percent
from mudserv.rules.rom.skills import WEAPON_SKILLS, skill_for

_ALIGNMENTS: Final = {"neutral": 0, "good": 750, "evil": -750}
_FIRST_WEAPON_PERCENT: Final = 40
_FLEEING_COST: Final = 10


def _armor_class(harm: DamageType, world: World, player: Player) -> int:
    rules = formulas(world)
    assert isinstance(rules, Characters)
    return rules.armor_class(player, harm)


ARMOR_CLASSES: Final = tuple(
    sheet_entry(f"ac_{name}", f"AC {name}")(partial(_armor_class, harm))
    for name, harm in (
        ("pierce", DamageType.PIERCE),
        ("bash", DamageType.BASH),
        ("slash", DamageType.SLASH),
        ("magic", DamageType.HARM),
    )
)


def _align(world: World, player: Player, answer: str) -> None:
    player.alignment = _ALIGNMENTS[answer]


@question("alignment", apply=_align)
def ask_alignment(world: World, answers: Answers) -> Options:
    return {
        "neutral": "Learns most from killing the very good and the very wicked.",
        "good": "Learns most from killing the wicked.",
        "evil": "Learns most from killing the good.",
    }


def _arm(world: World, player: Player, answer: str) -> None:
    player.facet(Training).learned[answer] = _FIRST_WEAPON_PERCENT


@question("weapon", apply=_arm)
def ask_weapon(world: World, answers: Answers) -> Options:
    name = answers.get("class", "")
    own = class_figures(world, name)
    known = members(world, (own.weapon, *own.basics, *default_choices(world, name)))
    return {each: "" for each in known if each in WEAPON_SKILLS}


@reaction(Entered)
def take_up_the_rules(world: World, entered: Entered) -> None:
    player = entered.actor
    if player.facet(Career) == Career():  # Showing their sheet gives even a stranger a blank one.
        _convert(world, player)
    if entered.new:
        _equip(world, player)


def _convert(world: World, player: Player) -> None:
    """One who was made under other rules keeps their level, and is practiced in the defaults."""
    enrol(world, player)
    learned, adept = player.facet(Training).learned, tuning(world).progress.practiced_percent
    learned |= {name: max(known, adept) for name, known in learned.items()}
    player.experience = experience_per_level(world, player) * player.level
    world.save(player)


def _equip(world: World, player: Player) -> None:
    """The starting weapon gives way to the first zone's of the chosen kind, or becomes one."""
    skill, stock = answers_of(player).get("weapon", ""), player.room.zone.proto.items
    issued = next((item for item in (*player.worn, *player.items) if item.proto.weapon), None)
    fitting = (each for each in stock if each.weapon and skill_for(each.weapon) == skill)
    if issued and (proto := next((each for each in fitting if each.level <= 1), None)):
        world.destroy(issued)
        spawn_item(world, proto, player)
    elif issued and issued.proto.weapon:
        world.alter(issued, weapon=replace(issued.proto.weapon, skill=skill))
    with suppress(Refused):
        wear_all(world, player, list(player.items))


@reaction(Died)
def shed_what_objects(world: World, died: Died) -> None:
    """A kill may have changed the victors' alignment, so that their gear turns on them."""
    for victor in died.credited:
        flag = f"anti_{leaning(victor)}"
        if isinstance(victor, Player) and victor.present:
            for item in [each for each in victor.worn if flag in each.proto.flags]:
                victor.tell("<warning>{item} stings you, and falls to the ground.</>", item=item)
                world.move(item, victor.room)
                leave_lying(world, item)


@reaction(Fled)
def pay_for_fleeing(world: World, fled: Fled) -> None:
    runner = fled.actor
    if not isinstance(runner, Player):
        return
    if runner.class_name == "thief" and percent(world) < 3 * (runner.level // 2):
        runner.tell("You slip off with your name unharmed.")
    elif lost := -gain_experience(world, runner, -_FLEEING_COST):
        runner.tell("Running costs you {lost} experience.", lost=lost)


@reaction(Improved)
def learn_from_improving(world: World, improved: Improved) -> None:
    player = improved.actor
    rating = class_figures(world, player.class_name).ratings.get(improved.name, 1)
    gain_experience(world, player, 2 * rating)


@veto(Invoked)
def need_the_level(world: World, use: Invoked) -> None:
    proto = use.item.proto
    if proto.kind in (ItemKind.POTION, ItemKind.SCROLL) and proto.level > use.actor.level:
        raise Refused("{item} needs level {level}.", item=use.item, level=proto.level)


@reaction(Invoked)
def use_up(world: World, use: Invoked) -> None:
    item = use.item
    if (
        item.present
        and item.proto.kind in CHARGED
        and not (item.proto.magic and item.proto.magic.charges)
    ):
        crumble(world, item)
