"""Talk that reaches the whole game. A channel is one feed, so a line is worded only once."""

from itertools import islice
from typing import ClassVar, Final, NamedTuple

from msgspec import Struct

from mudserv.engine.content.fields import Positive, Record
from mudserv.engine.content.searching import zones_flagged
from mudserv.engine.content.terms import RoomFlag
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import Line, Spans, Value, capitalized, plain_text, printable, sentence
from mudserv.engine.text.message import OwnLine
from mudserv.engine.text.template import template
from mudserv.engine.world import (
    STAFF,
    Character,
    Event,
    Facet,
    Player,
    Refused,
    Room,
    Started,
    World,
    reaction,
)
from mudserv.engine.world.output import Feed, Outbox
from mudserv.engine.world.rulebook import Declaration
from mudserv.engine.world.senses import ORDINARY
from mudserv.engine.world.tables import Table
from mudserv.game.characters.presence import Entered, Gone
from mudserv.game.characters.pvp import master_of
from mudserv.game.characters.roles import Appointed
from mudserv.game.clients.color_codes import in_color, words_and_colors
from mudserv.game.clients.preferences import Preferences
from mudserv.game.communication.ignoring import Ignorers
from mudserv.game.communication.talk import check_voice
from mudserv.game.derived import derived
from mudserv.game.networks import Networks

_OWN_EMOTE: Final = "<dim>[{channel}]</> {actor:voice} {text}"


class Channel(Record, frozen=True, kw_only=True):
    about: str
    mine: str
    theirs: str
    aliases: tuple[str, ...] = ()
    staff_only: bool = False


class _Rules(Record, frozen=True, kw_only=True):
    history: Positive
    channels: dict[str, Channel] = {}


channel_table: Final = Table("channels", _Rules)


class ExtraChannel(Declaration, Struct, frozen=True):
    """Declares a channel from a plugin. One of that name in the table takes its place."""

    name: str
    channel: Channel


def _channels(world: World) -> dict[str, Channel]:
    own = channel_table(world).channels
    return own | {one.name: one.channel for one in world.rulebook.all(ExtraChannel)} | own


def channels_of(world: World) -> dict[str, Channel]:
    return world.part(_channels)


class Remark(NamedTuple):
    at: float
    speaker: str
    """Empty for the server's own notices."""
    text: str
    emote: bool = False
    ignored_by: tuple[int, ...] = ()
    """The players who did not hear it, because they were ignoring its speaker."""


class History(Facet):
    key: ClassVar[str] = "channel history"

    remarks: dict[str, list[Remark]] = {}


@dataclass(slots=True)
class Broadcast(Event):
    """Someone in this game speaks on a channel."""

    actor: Character
    channel: str
    text: str


def open_to(world: World, player: Player) -> list[str]:
    staff = player.rights & STAFF
    return [name for name, channel in channels_of(world).items() if staff or not channel.staff_only]


class ChannelListeners:
    def __init__(self, world: World) -> None:
        self._world = world
        self.feeds = {name: Feed(world.pending_output) for name in channels_of(world)}
        self._outboxes: dict[Player, Outbox] = {}
        for player in world.players.values():
            self.tune(player)

    def tune(self, player: Player) -> None:
        """Have them hear what they now should, which is nothing once they have left."""
        if (outbox := self._outboxes.pop(player, None)) is not None:
            for feed in self.feeds.values():
                feed.discard(outbox)
        if player.present and player.outbox is not None:
            self._outboxes[player] = player.outbox
            for name in open_to(self._world, player):
                if player.facet(Preferences).hears(name):
                    self.feeds[name].add(player.outbox)


class _Soundproof:
    """The soundproof rooms among those that are loaded. Nobody can be in any other."""

    def __init__(self, world: World) -> None:
        self._rooms: list[Room] = []
        self._zones = world.zones.loaded
        self._likely = set(zones_flagged(world.catalog, RoomFlag.SOUNDPROOF))
        self._zones_seen = 0

    def rooms(self) -> list[Room]:
        if self._zones_seen < len(self._zones):
            new = islice(self._zones.values(), self._zones_seen, None)
            rooms = [room for zone in new if zone.id in self._likely for room in zone.rooms]
            self._rooms += [room for room in rooms if RoomFlag.SOUNDPROOF in room.proto.flags]
            self._zones_seen = len(self._zones)
        return self._rooms


@reaction(Started)
def find_soundproof_rooms(world: World, started: Started) -> None:
    """Now, so that the first line on a channel does not pay for it."""
    derived(world, _Soundproof).rooms()


def _walled_off(world: World) -> list[Character]:
    rooms = derived(world, _Soundproof).rooms()
    return [one for room in rooms if room.feeds for one in room.characters]


def set_listening(world: World, player: Player, channel: str, on: bool) -> None:
    preferences = player.facet(Preferences)
    off = set(preferences.channels_off)
    preferences.channels_off = sorted(off - {channel} if on else off | {channel})
    world.part(ChannelListeners).tune(player)
    world.save(player)


def worded(world: World, channel: str, remark: Remark, colored: Spans = ()) -> Line:
    if not remark.speaker:
        source = "<dim>[{channel}]</> {text}"
    elif remark.emote:
        source = "<dim>[{channel}]</> {speaker} {text}"
    else:
        source = channels_of(world)[channel].theirs
    text = in_color(remark.text, colored)
    spans = template(source).fill({"channel": channel, "speaker": remark.speaker, "text": text})
    return Line(capitalized(spans), channel=channel, speaker=remark.speaker)


def history(world: World, channel: str) -> list[Remark]:
    return world.sky.facet(History).remarks.setdefault(channel, [])


def relay(
    world: World,
    channel: str,
    speaker: str,
    text: str,
    *,
    sender: Character | None = None,
    emote: bool = False,
    colored: Spans = (),
) -> None:
    """Put a line on a channel, if the rules have it. Its `sender` is not told."""
    if channel not in channels_of(world):
        return
    ignorers = world.part(Ignorers).of(speaker)
    ids = tuple(each.id for each in ignorers)
    remark = Remark(world.clock(), printable(speaker), printable(text), emote, ids)
    remarks = history(world, channel)
    remarks.append(remark)
    del remarks[: -channel_table(world).history]
    listeners = world.part(ChannelListeners)
    deaf: list[Character] = [*ignorers, *([sender] if sender else ())]
    if not channels_of(world)[channel].staff_only:
        deaf += _walled_off(world)
    line = worded(world, channel, remark, colored)
    listeners.feeds[channel].send(line, [one.outbox for one in deaf])


def announce(world: World, channel: str, source: str, /, **values: Value) -> None:
    """A notice from the server itself."""
    words = plain_text(sentence(source, **values).spans)
    relay(world, channel, "", words)
    if channel == "wiznet":
        world.part(Networks).alert(words)


def broadcast(
    world: World, speaker: Character, channel: str, text: str, *, emote: bool = False
) -> None:
    rules = channels_of(world)[channel]
    if master_of(speaker):  # Or a master could be heard by those who ignore them.
        raise Refused("Your voice does not carry so far.")
    if not rules.staff_only:
        check_voice(speaker, carrying=True)
    if isinstance(speaker, Player) and speaker.facet(Preferences).quiet:
        raise Refused("You would hear no answer. Turn <command>quiet</> off first.")
    text, colored = words_and_colors(world, speaker, text)
    event = Broadcast(speaker, channel, text)
    world.propose(event)
    if isinstance(speaker, Player) and channel in speaker.facet(Preferences).channels_off:
        set_listening(world, speaker, channel, True)
        speaker.tell("You turn {channel} back on.", channel=channel)
    values = {"actor": speaker, "channel": channel, "text": in_color(event.text, colored)}
    mine = template(_OWN_EMOTE if emote else rules.mine).fill(values)
    speaker.send(OwnLine(mine, channel=channel, speaker=speaker.name))
    known = rules.staff_only or speaker.known_to(ORDINARY)
    name = speaker.name if known else "someone"
    relay(world, channel, name, text, sender=speaker, emote=emote, colored=colored)
    for bridge in world.part(Networks).bridges:
        bridge(speaker, name, channel, f"*{text}*" if emote else text)
    world.emit(event)


def _retune(world: World, event: Entered | Appointed | Gone) -> None:
    if isinstance(event.actor, Player):
        world.part(ChannelListeners).tune(event.actor)


RETUNING: Final = (
    reaction(Entered)(_retune),
    reaction(Appointed)(_retune),
    reaction(Gone)(_retune),
)
