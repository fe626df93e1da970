"""Learning skills, and using them."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from mudserv.engine.content.terms import Condition, Direction, Position
from mudserv.engine.content.zone import Wording
from mudserv.engine.dispatch import Command, Turn, command_source, commands_under
from mudserv.engine.text import literal, sentence
from mudserv.engine.world import Character, Player, Refused, Rights, World, act
from mudserv.game.characters import skills, vitals
from mudserv.game.characters.affects import remove_condition
from mudserv.game.clients.listing import Cell, counted, run_on, table, tap
from mudserv.game.combat import theft
from mudserv.game.features import has
from mudserv.game.magic.book import Ability, Aim, Book, ExtraSpell, abbreviates
from mudserv.game.magic.casting import use_skill
from mudserv.game.magic.effect import Target
from mudserv.game.magic.help import cost_of, describe
from mudserv.game.movement.tracking import trail
from mudserv.game.rooms.finding import gather
from mudserv.game.ruleset import formulas
from mudserv.game.targets import find, find_nearby, means_money
from mudserv.game.training import trainers

command = commands_under("skills")

SKILL_ALIASES: Final = {"backstab": ("bs",)}
_PATTERNS: Final = {
    Aim.FOE: "[<target:nearby>]",
    Aim.FRIEND: "[<target:nearby>]",
    Aim.ITEM: "<target:carried>",
}
_TRACKING_MOVES: Final = 2


def _use(turn: Turn, target: Target = None, *, skill: Ability) -> None:
    use_skill(turn.world, turn.actor, skill, target)


@command_source
def skill_commands(world: World) -> Iterator[Command]:
    added = {one.ability.name for one in world.rulebook.all(ExtraSpell) if "verb" in one.stated}
    for skill in world.part(Book).all.values():
        if skill.verb and skill.aim != Aim.PASSIVE:
            yield Command(
                verb=skill.verb,
                pattern=_PATTERNS.get(skill.aim, ""),
                handler=partial(_use, skill=skill),
                help=describe(world, skill),
                topic="skills",
                aliases=SKILL_ALIASES.get(skill.verb, ()),
                position=Position.STANDING,
                minor=skill.name in added,
                from_plugin=skill.name in added,
            )


@command("steal <what:word> [from] <target:nearby>", position=Position.STANDING, in_fight=False)
def steal(turn: Turn, what: str, target: Character) -> None:
    """Take <command>money</>, or something carried, without being noticed.

    A thief's skill. It is easier from hiding and on a sleeper, and harder for a heavy thing.
    A creature that catches you will attack.
    """
    skills.require(turn.world, turn.actor, "steal")
    item = None if means_money(turn.world, what) else find(turn.actor, what, target.items)
    if item is None and not means_money(turn.world, what):
        raise Refused("You can find no '{what}' on {target}.", what=what, target=target)
    theft.steal(turn.world, turn.actor, target, item)


@command("track <name:text>", position=Position.STANDING, in_fight=False)
def track(turn: Turn, name: str) -> None:
    """Find which way leads to someone who is not too far off. A thief's or a warrior's skill."""
    world, tracker = turn.world, turn.actor
    skills.require(world, tracker, "track")
    if here := find_nearby(tracker, name):
        raise Refused("{here} is right here.", here=here)
    vitals.spend(world, tracker, moves=_TRACKING_MOVES)
    vitals.lag(world, tracker, 0.5)
    if not skills.check(world, tracker, "track", 15):
        turn.reply("The tracks are muddled. Try again.")
    else:
        gather(world, trail(world, tracker, name), 1, partial(_tell_trail, turn, name))


def _tell_trail(turn: Turn, name: str, found: list[tuple[Character, Direction]]) -> None:
    for quarry, way in found:
        turn.reply("The trail of {quarry} leads {way}.", quarry=quarry, way=tap(way))
    if not found:
        turn.reply("You find no trail of '{name}'.", name=name)


@command("visible", aliases=("vis",))
def visible(turn: Turn) -> None:
    """Stop hiding, sneaking or being invisible."""
    veils = (Condition.INVISIBLE, Condition.HIDDEN, Condition.SNEAKING)
    lifted = [remove_condition(turn.world, turn.actor, each) for each in veils]
    if not any(lifted):
        raise Refused("No spell or skill is hiding you.")
    act(Wording(actor="You show yourself.", others="{actor} steps into view."), turn.actor)


def repertoire_of(world: World, player: Player) -> list[Ability]:
    """What they know or will learn, in the order that it comes."""
    learns = formulas(world).learns(player)
    names = [*sorted(learns, key=learns.__getitem__), *player.facet(skills.Training).learned]
    known = world.part(Book).all
    return [known[name] for name in dict.fromkeys(names) if name in known]


def _list(turn: Turn, wanted: list[Ability], kind: str) -> None:
    player = turn.player
    if not wanted:
        words = "Your class learns no {kind}." if player.class_name else "You have no {kind}."
        raise Refused(words, kind=kind)
    learns = formulas(turn.world).learns(player)
    rows: list[tuple[Cell, ...]] = []
    later = []
    verbs = ("help", "practice") if has(turn.world, "levels") else ("help",)
    for each in wanted:
        name = tap(each.name, *[f"{verb} {each.name}" for verb in verbs])
        if skills.within_reach(turn.world, player, each.name):
            rows.append(
                (
                    name,
                    f"{skills.proficiency(turn.world, player, each.name)}%",
                    cost_of(each, formulas(turn.world).mana_cost(player, each.name)),
                )
            )
        elif each.name in learns:
            later.append((*name, *literal(f" ({learns[each.name]})")))
    lines = table(turn, ("", "Known", "Costs" * any(row[2] for row in rows)), rows)
    if later:
        lines.append(run_on(later, sentence("<dim>To come, by level:</> ").spans))
    turn.page(lines)


@command("skills", users=Rights.PLAYER)
def skills_(turn: Turn) -> None:
    """List your skills, and those to come."""
    _list(
        turn, [each for each in repertoire_of(turn.world, turn.player) if each.is_skill], "skills"
    )


@command("spells", aliases=("sp",), users=Rights.PLAYER)
def spells(turn: Turn) -> None:
    """List your spells, and those to come."""
    _list(
        turn,
        [each for each in repertoire_of(turn.world, turn.player) if not each.is_skill],
        "spells",
    )


@command(
    "practice [<name:text>]",
    aliases=("pr", "practise"),
    users=Rights.PLAYER,
    position=Position.RESTING,
    in_fight=False,
)
def practice(turn: Turn, name: str = "") -> None:
    """Get better at a skill or spell, with a trainer. With no name, list what you know.

    Skills and spells come within reach as you gain levels. Each level also brings practice
    sessions, which make them more reliable. One that you know at 0% needs a session first.
    """
    player = turn.player
    repertoire = repertoire_of(turn.world, turn.player)
    known = [each for each in repertoire if skills.within_reach(turn.world, player, each.name)]
    if not name:
        left = counted(player.facet(skills.Training).practices, "practice session")
        turn.reply("You have {left}.", left=left)
        _list(turn, known, "skills")
        return
    words = name.lower().strip("'\"").split()
    wanted = next((each for each in (*known, *repertoire) if abbreviates(words, each)), None)
    if wanted is None or not words:
        raise Refused("You know nothing called '{name}'.", name=name)
    trainers.practice(turn.world, player, wanted.name)


@command(
    "train [<what:word>]",
    aliases=("tra",),
    users=Rights.PLAYER,
    position=Position.RESTING,
    in_fight=False,
)
def train(turn: Turn, what: str = "") -> None:
    """Raise an attribute, or your health, mana or moves, with a trainer.

    Each level brings a training session. <command>help attributes</> tells what each one does.
    """
    player = turn.player
    trainable = (*turn.world.terms.attributes, *turn.world.terms.pools)
    what = "health" if what.lower() == "hp" else what.lower()
    if what and (meant := [each for each in trainable if each.startswith(what)]):
        trainers.train(turn.world, player, meant[0])
        return
    left = counted(player.facet(skills.Training).trains, "training session")
    choices = [
        tap(each, f"train {each}")
        for each in trainable
        if formulas(turn.world).trained(player, each)
    ]
    if not choices:
        raise Refused("There is nothing that you can train.")
    player.send(run_on(choices, sentence("You have {left}. You can train: ", left=left).spans))
