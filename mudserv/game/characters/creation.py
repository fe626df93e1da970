"""New characters."""

from mudserv.engine.content.terms import Sex, Stat
from mudserv.engine.world import Affect, Player, World
from mudserv.engine.world.entities import Inborn
from mudserv.game.characters.origins import Answered, origins_of
from mudserv.game.characters.questions import PRONOUNS, Answers, interview, questions
from mudserv.game.characters.skills import Training
from mudserv.game.characters.titles import level_title
from mudserv.game.ruleset import formulas


def new_player(
    world: World, name: str, class_name: str = "", answers: Answers | None = None
) -> Player:
    """Returns a character who has yet to enter the game. A missing answer is the default."""
    typed = {"class": class_name, **(answers or {})}
    chosen = {asked.key: answer for asked, answer in interview(world, typed)}
    others = dict(chosen)
    player = Player(
        id=world.new_id(),
        name=name,
        class_name=others.pop("class", ""),
        sex=PRONOUNS.get(others.pop("pronouns", ""), Sex.NEUTRAL),
        room=world.start_room,
        created_at=world.date(),
    )
    if others:
        player.facet(Answered).answers = others
    player.title = level_title(world, player)
    formulas(world).begin(player)
    natural = formulas(world).natural_stats(player)
    player.base |= natural
    _apply(world, player, chosen)
    # An answer may have changed an attribute, and so the figures that follow from it.
    for stat, value in formulas(world).natural_stats(player).items():
        player.base[stat] = player.base.get(stat, 0) + value - natural.get(stat, 0)
    player.health = max(1, player.base.get(Stat.HEALTH, 1))
    player.mana, player.moves = player.base.get(Stat.MANA, 0), player.base.get(Stat.MOVES, 0)
    return player


def _apply(world: World, player: Player, answers: Answers) -> None:
    for origin in origins_of(world, player):
        for stat, bonus in origin.stats.items():
            player.base[stat] = player.base.get(stat, 0) + bonus
        if origin.conditions or origin.resistances:
            trait = Affect(name="", conditions=origin.conditions, resistances=origin.resistances)
            player.facet(Inborn).traits += (trait,)
        for skill, percent in origin.skills.items():
            learned = player.facet(Training).learned
            learned[skill] = max(percent, learned.get(skill, 0))
    for each in questions(world):
        if each.apply is not None and each.key in answers:
            try:
                each.apply(world, player, answers[each.key])
            except Exception as fault:
                world.turns.on_fault(fault)
