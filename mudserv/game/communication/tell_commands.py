"""Private words at a distance, to a player here or on another mud."""

from typing import ClassVar, Final

from mudserv.engine.content.terms import Position
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import Bell, Line
from mudserv.engine.text.template import Values, template
from mudserv.engine.world import EMBODIED, Character, Facet, Player, Refused, Rights
from mudserv.game.clients.color_codes import words_and_colors
from mudserv.game.communication.ignoring import ignores
from mudserv.game.communication.talk import Told, check_takes_tells, check_voice
from mudserv.game.communication.tell_history import note_tell
from mudserv.game.networks import REMOTE, Absent, Addressee, Networks, Visitor, visitor
from mudserv.game.targets import find

command = commands_under("telling")

_PAGED: Final = "<warning>{actor:voice} pages you{rest}</>"


class LastCaller(Facet):
    key: ClassVar[str] = "last caller"

    name: str = ""
    id: int | None = None
    """None for a caller on another mud."""
    unseen: bool = False
    """They were hidden when they called, so a reply must not name them."""


@command(
    "tell <whom:addressee> <text:text>",
    aliases=("t", "intertell"),
    users=EMBODIED | REMOTE,
    position=Position.SLEEPING,
)
def tell(turn: Turn, whom: Addressee, text: str) -> None:
    """Say something to one player, wherever they are, or to a creature that is here.

    <command>tell ann@somewhere hello</> reaches a player on another mud, and you will hear
    if it does not arrive. <command>mudlist</> shows the muds.
    """
    _tell(turn, whom, _listener(turn, whom), text)


@command("reply <text:text>", aliases=("rep",), users=Rights.PLAYER, position=Position.SLEEPING)
def reply(turn: Turn, text: str) -> None:
    """Answer whoever last sent you a tell or a page, here or on another mud."""
    caller = turn.player.facet(LastCaller)
    if not caller.name:
        raise Refused("Nobody has told you anything yet.")
    name, _, mud = caller.name.partition("@")
    if not (name := name if mud else turn.world.roster.name_of(caller.id) or ""):
        raise Refused("Whoever that was has gone.")
    whom = Addressee(name, mud)
    listener = turn.world.players.get(name.lower()) if caller.unseen else _listener(turn, whom)
    if listener is None:
        raise Refused("Whoever that was has gone.")
    _tell(turn, whom, listener, text)


@command(
    "page <whom:addressee> [<text:text>]",
    aliases=("interpage",),
    users=Rights.PLAYER | REMOTE,
    position=Position.SLEEPING,
)
def page(turn: Turn, whom: Addressee, text: str = "") -> None:
    """Ring a player's bell, with a few words if you like.

    <command>page ann@somewhere</> rings on another mud. You hear back only if it fails.
    """
    actor, listener = turn.actor, _listener(turn, whom)
    check_voice(actor, carrying=True)
    check_takes_tells(actor, listener)
    rest = f': "{text}"' if text else "."
    if isinstance(listener, Visitor):
        network, _ = turn.world.part(Networks).find(whom.mud)
        network.page(actor, whom, text)
    else:
        values: Values = {"actor": actor, "rest": rest}
        spans = template(_PAGED).fill(values, listener.senses)
        speaker = actor.name if actor.known_to(listener.senses) else "someone"
        listener.send(Bell(), Line(spans, channel="tell", speaker=speaker))
        note_tell(turn.world, listener, _PAGED, values)
        _remember(actor, listener)
    turn.reply("You page {listener:voice}{rest}", listener=listener, rest=rest)


def _listener(turn: Turn, whom: Addressee) -> Character:
    world = turn.world
    if whom.mud:
        if not turn.rights & (Rights.PLAYER | Rights.DRIVER):
            raise Refused("Only a player can call another mud.")
        _, mud = world.part(Networks).find(whom.mud)
        return visitor(world, whom.name[0].upper() + whom.name[1:], mud.name)
    found = world.players.get(whom.name.lower())
    if found is None and world.roster.id_of(whom.name) is None and isinstance(turn.actor, Player):
        mob = find(turn.actor, whom.name, turn.actor.room.mobs)
        if mob is not None:
            return mob
    if found is None or not (found is turn.actor or found.known_to(turn.actor.senses)):
        raise Absent("Nobody called '{typed}' is playing.", typed=whom.name)
    if found is turn.actor:
        raise Refused("You have your own attention already.")
    if isinstance(turn.actor, Visitor) and ignores(world, found, turn.actor.name):
        raise Refused
    return found


def _tell(turn: Turn, whom: Addressee, listener: Character, text: str) -> None:
    actor, world = turn.actor, turn.world
    text, colored = words_and_colors(world, actor, text)
    told = Told(actor, listener, text, colored=colored)
    world.propose(told)
    if isinstance(listener, Visitor):
        network, _ = world.part(Networks).find(whom.mud)
        network.tell(actor, whom, text)
    world.emit(told)
    _remember(actor, listener)
    if isinstance(listener, Player) and listener.session and not listener.session.connected:
        turn.reply("<dim>{listener:voice} has lost their link for now.</>", listener=listener)


def _remember(caller: Character, listener: Character) -> None:
    if isinstance(listener, Player) and isinstance(caller, Player | Visitor):
        last = listener.facet(LastCaller)
        last.name, last.unseen = caller.name, not caller.known_to(listener.senses)
        last.id = caller.id if isinstance(caller, Player) else None
