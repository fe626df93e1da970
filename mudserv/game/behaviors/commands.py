"""Finding out what the people of the world have to offer."""

from collections.abc import Iterator
from typing import Final

from mudserv.engine.content.terms import Position
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import sentence
from mudserv.engine.world import Character, Mob, Player
from mudserv.game.behavior import uses
from mudserv.game.behaviors.healer import cures, free_healer, healer, sell_cure, tend
from mudserv.game.clients.actions import Action, Priority, action_on, thing_actions
from mudserv.game.clients.listing import run_on, table, tap
from mudserv.game.communication.talk import Said, utter, whisper
from mudserv.game.items.coins import coins
from mudserv.game.quests import quests
from mudserv.game.shopkeepers import keeps_shop
from mudserv.game.shops import services
from mudserv.game.training.trainers import TRAINER

command = commands_under("asking")

_SERVICES: Final = (
    (TRAINER, ("practice", "train")),
    (healer, ("heal",)),
    (services.BANKER, ("balance", "deposit all", "withdraw all")),
    (services.INNKEEPER, ("rent",)),
    (services.POSTMASTER, ("mail",)),
)


def _dealings(turn: Turn, mob: Mob) -> list[str]:
    """The commands that it answers to."""
    found = [verb for service, verbs in _SERVICES if uses(mob.proto, service) for verb in verbs]
    if keeps_shop(turn.world, mob):
        found.append("list")
    if isinstance(turn.actor, Player) and quests.offers_of(turn.world, turn.actor, [mob]):
        found.append("quest list")
    return found


@thing_actions(Character, "talk", "whisper", "follow")
def approaching(turn: Turn, one: Character) -> Iterator[Action]:
    if isinstance(one, Mob):
        for line in _dealings(turn, one):
            yield Action(line.capitalize(), "", line, Priority.FIRST)
        yield action_on(turn, "talk to", one)
    elif one is not turn.actor:
        yield Action("Tell", f"{one.name}…", f"tell {one.name} ")
        yield action_on(turn, "follow", one)
        yield action_on(turn, "group", one)


@command(
    "talk [to|with] <target:nearby> [about] [<text:text>]",
    aliases=("ask",),
    position=Position.RESTING,
)
def talk(turn: Turn, target: Character, text: str = "Hello.") -> None:
    """Greet someone and learn what they can do for you, or ask about something.

    <command>talk clerk</>, <command>ask clerk about mail</>. To a player, it is a whisper.
    """
    if not isinstance(target, Mob):
        whisper(turn.world, turn.actor, target, text)
        return
    utter(turn.world, Said, turn.actor, text)
    if dealings := _dealings(turn, target):
        label = sentence("{target} can help you with: ", target=target)
        turn.actor.send(run_on(map(tap, dealings), label.spans))


@command("heal [<cure:word>]", topic="magic", position=Position.RESTING, in_fight=False)
def heal(turn: Turn, cure: str = "") -> None:
    """Ask a healer to mend your wounds, cure you and lift any curse.

    Where healers sell their spells one by one, this lists them. Elsewhere it is free up to level
    10. For the cleric's spell, type <command>cast heal</>.
    """
    world, offered = turn.world, cures(turn.world)
    if not offered:
        tend(world, turn.actor)
    elif cure and (meant := [name for name in offered if name.startswith(cure.lower())]):
        sell_cure(world, turn.actor, offered[meant[0]])
    else:
        turn.reply("{healer} offers:", healer=free_healer(turn.actor))
        rows = [
            (tap(f"heal {name}"), each.spell, coins(world, each.price))
            for name, each in offered.items()
        ]
        turn.page(table(turn, ("", "Spell", "Price"), rows))
