"""The help for spells, skills and classes, which is made from their data."""

from typing import Final

from mudserv.engine.content.terms import Stat
from mudserv.engine.content.zone import Help
from mudserv.engine.world import World
from mudserv.game.characters.origins import races
from mudserv.game.features import has
from mudserv.game.help.manual import help_source
from mudserv.game.magic.book import Ability, Aim, Book
from mudserv.game.tuning import classes

_ARGUMENTS: Final = {
    Aim.FOE: " [TARGET]",
    Aim.FRIEND: " [TARGET]",
    Aim.FRIEND_OR_ITEM: " [TARGET]",
    Aim.FOE_OR_ITEM: " [TARGET]",
    Aim.ITEM: " ITEM",
    Aim.DISTANT: " NAME",
    Aim.WORDS: " WORDS",
}


def cost_of(ability: Ability, mana: int) -> str:
    costs = {Stat.MANA: mana, Stat.MOVES: ability.moves, **ability.costs}
    return " and ".join(f"{amount} {unit}" for unit, amount in costs.items() if amount)


def describe(world: World, ability: Ability) -> str:
    """Its help, as markup."""
    learners = [
        f"{name} at level {level}"
        for name, each in classes(world).items()
        if (level := each.learns.get(ability.name) or ability.learned_by.get(name))
    ]
    facts = [f"Learned by: {', '.join(learners)}."] if learners else []
    if not learners and has(world, "classes"):
        facts.append("No class learns it.")
    if cost := cost_of(ability, ability.mana):
        facts.append(f"Costs {cost}.")
    if not ability.is_skill:
        argument = _ARGUMENTS.get(ability.aim, "")
        facts.append(f"Type <command>cast '{ability.name}'{argument}</>.")
    return f"{ability.help}\n\n{' '.join(facts)}"


@help_source
def ability_help(world: World) -> list[Help]:
    """For each class, and each spell and skill that has no command to hold its help."""
    magic = has(world, "magic")
    book = {name: each for name, each in world.part(Book).all.items() if magic or each.is_skill}
    topics = [
        Help(keywords=(each.name, *each.aliases), text=describe(world, each))
        for each in book.values()
        if each.verb != each.name
    ]
    for name, each in classes(world).items():
        learned = ", ".join(
            f"{skill} ({level})" for skill, level in each.learns.items() if skill in book
        )
        prime = f" Its prime attribute is {each.prime}." if each.prime else ""
        by_level = f"\n\nBy level: {learned}." if learned else ""
        topics.append(Help(keywords=(name,), text=f"{each.summary}{prime}{by_level}"))
    overview = "<br>".join(
        f"<command>{name}</>: {each.summary}" for name, each in classes(world).items()
    )
    peoples = "<br>".join(
        f"<command>{name}</>: {one.summary}" for name, one in races(world).items()
    )
    lists = {"classes": overview, "races": peoples}
    return [*topics, *[Help(keywords=(name,), text=text) for name, text in lists.items() if text]]
