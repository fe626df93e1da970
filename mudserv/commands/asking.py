"""Finding out what the people of the world have to offer."""

from typing import Final

from mudserv.content.terms import Position
from mudserv.dispatch import Turn, command
from mudserv.game.behaviors.declaration import uses
from mudserv.game.behaviors.healer import healer
from mudserv.game.characters.training import TRAINER
from mudserv.game.clients.listing import run_on, tap
from mudserv.game.company.talk import Said, utter, whisper
from mudserv.game.town import quests, services
from mudserv.game.town.shop_terms import keeps_shop
from mudserv.text import sentence
from mudserv.world import Character, Mob, Player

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
