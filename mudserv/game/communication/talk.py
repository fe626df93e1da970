"""Speech, face to face and at a distance."""

from collections.abc import Sequence
from dataclasses import field
from typing import Any, ClassVar, Final

from mudserv.engine.content.terms import Condition, RoomFlag
from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import Line, Spans
from mudserv.engine.text.message import OwnLine
from mudserv.engine.text.template import template
from mudserv.engine.world import (
    STAFF,
    Act,
    Character,
    Player,
    Refused,
    Room,
    World,
    narrate,
    reaction,
    veto,
)
from mudserv.engine.world.senses import AWAKE
from mudserv.game.characters.pvp import answerable
from mudserv.game.clients.color_codes import in_color, words_and_colors
from mudserv.game.clients.preferences import Preferences
from mudserv.game.communication.ignoring import Ignorers, away_message, ignores_id

_SHOUT: Final = '{actor:voice} shouts, "<warning>{text}</>"'


@dataclass(slots=True)
class Speech(Act):
    """An act with a `text`, which is told in the colors that its speaker typed."""

    colored: Spans = field(default=(), kw_only=True)

    def __getitem__(self, slot: str) -> Any:
        value = getattr(self, slot)
        return in_color(value, self.colored) if self.colored and slot == "text" else value


@dataclass(slots=True)
class Utterance(Speech):
    """Words for the room, but for those who would rather not hear them."""

    text: str
    unheard_by: Sequence[Character] = ()
    room: Room = field(init=False)
    """Where it was uttered. The speaker may have left by the time that reactions run."""

    def __post_init__(self) -> None:
        self.room = self.actor.room

    def narrate(self) -> None:
        narrate(
            self.wording, self, self.actor, channel=self.channel, talk=True, skip=self.unheard_by
        )


@dataclass(slots=True)
class Said(Utterance):
    wording: ClassVar[Wording] = Wording(
        actor='You say, "<speech>{text}</>"', others='{actor} says, "<speech>{text}</>"'
    )
    channel: ClassVar[str] = "say"


@dataclass(slots=True)
class Emoted(Utterance):
    wording: ClassVar[Wording] = Wording(
        actor="{actor:voice}{gap}{text}", others="{actor}{gap}{text}"
    )

    @property
    def gap(self) -> str:
        """None before `'s hat falls off`."""
        return "" if self.text.startswith(("'s ", ",")) else " "


@dataclass(slots=True)
class Shouted(Utterance):
    """Heard all over the zone."""

    def narrate(self) -> None:
        actor = self.actor
        mine = template('You shout, "<warning>{text}</>"').fill(self)
        actor.send(OwnLine(mine, channel="shout", speaker=actor.name))
        deaf = {actor, *self.unheard_by}
        lines: dict[int, Line] = {}
        for player in actor.room.zone.players:
            senses = player.senses
            if player in deaf or not senses & AWAKE or soundproof(player):
                continue
            if senses not in lines:
                speaker = actor.name if actor.known_to(senses) else "someone"
                spans = template(_SHOUT).fill(self, senses)
                lines[senses] = Line(spans, channel="shout", speaker=speaker)
            if player.facet(Preferences).hears("shout"):
                player.send(lines[senses])


@dataclass(slots=True)
class Whispered(Speech):
    wording: ClassVar[Wording] = Wording(
        actor='You whisper to {target}, "<speech>{text}</>"',
        target='{actor} whispers to you, "<speech>{text}</>"',
        others="{actor} whispers something to {target}.",
    )
    channel: ClassVar[str] = "say"

    target: Character
    text: str


@dataclass(slots=True)
class Told(Speech):
    wording: ClassVar[Wording] = Wording(
        actor='<tell>You tell {target:voice}, "{text}"</>',
        target='<tell>{actor:voice} tells you, "{text}"</>',
    )
    channel: ClassVar[str] = "tell"

    target: Character
    text: str


def soundproof(character: Character) -> bool:
    return RoomFlag.SOUNDPROOF in character.room.proto.flags


def check_voice(speaker: Character, *, carrying: bool = False) -> None:
    """A `carrying` voice is one that must leave the room."""
    if speaker.conditions and Condition.MUTE in speaker.conditions:
        raise Refused("Your lips move, but no sound comes.")
    if carrying and soundproof(speaker):
        raise Refused("The walls here swallow your words.")


def check_heeded(speaker: Character, listener: Character) -> None:
    """To ignore a player is to ignore their pets too."""
    if ignores_id(listener, answerable(speaker).id):
        raise Refused("{listener:voice} is ignoring you.", listener=listener)


def check_takes_tells(speaker: Character, listener: Character) -> None:
    """Staff get through to anyone who does not ignore them."""
    check_heeded(speaker, listener)
    if isinstance(listener, Player) and not speaker.rights & STAFF:
        wishes = listener.facet(Preferences)
        if wishes.notell or wishes.quiet:
            raise Refused("{listener:voice} is not taking tells.", listener=listener)


def utter(world: World, kind: type[Utterance], speaker: Character, text: str) -> None:
    if kind is not Emoted:
        check_voice(speaker, carrying=kind is Shouted)
    text, colored = words_and_colors(world, speaker, text)
    unheard_by = world.part(Ignorers).of(answerable(speaker).name)
    utterance = kind(speaker, text, unheard_by)
    utterance.colored = colored
    world.propose(utterance)
    world.emit(utterance)


def whisper(world: World, speaker: Character, listener: Character, text: str) -> None:
    if listener is speaker:
        raise Refused("You already know what you were going to say.")
    if not listener.awake:
        raise Refused("{listener} is in no state to hear you.", listener=listener)
    check_voice(speaker)
    check_heeded(speaker, listener)
    text, colored = words_and_colors(world, speaker, text)
    whispering = Whispered(speaker, listener, text, colored=colored)
    world.propose(whispering)
    world.emit(whispering)


@veto(Told)
def tell_must_reach(world: World, told: Told) -> None:
    check_voice(told.actor, carrying=True)
    check_takes_tells(told.actor, told.target)


@reaction(Told)
def answer_when_away(world: World, told: Told) -> None:
    if isinstance(told.target, Player) and (away := away_message(told.target)) is not None:
        words = "{target:voice} is away from the keyboard" + (": {away}" if away else ".")
        told.actor.tell(f"<dim>{words}</>", target=told.target, away=away)
