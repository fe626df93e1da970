"""A clan's own channel."""

from mudserv.engine.dispatch import Turn, command
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import Line, sentence
from mudserv.engine.text.message import OwnLine
from mudserv.engine.world import Event, Player, Rights
from mudserv.game.clans.membership import clan_of, present_members
from mudserv.game.clans.records import Clan
from mudserv.game.communication.ignoring import ignores_id
from mudserv.game.communication.talk import check_voice


@dataclass(slots=True)
class ToldClan(Event):
    actor: Player
    clan: Clan
    text: str


@command("clantalk <text:text>", topic="clans", aliases=("ct", "ctell"), users=Rights.PLAYER)
def clantalk(turn: Turn, text: str) -> None:
    """Speak to the members of your clan, wherever they are."""
    world, speaker = turn.world, turn.player
    clan = clan_of(world, speaker)
    check_voice(speaker, carrying=True)
    world.propose(told := ToldClan(speaker, clan, text))
    source = "<channel>[{tag}]</> {name}: {text}"
    mine, theirs = (
        sentence(source, tag=clan.tag, name=name, text=text).spans for name in ("You", speaker.name)
    )
    speaker.send(OwnLine(mine, channel="clan", speaker=speaker.name))
    line = Line(theirs, channel="clan", speaker=speaker.name)
    for member in present_members(world, clan):
        if member is not speaker and not ignores_id(member, speaker.id):
            member.send(line)
    world.emit(told)
