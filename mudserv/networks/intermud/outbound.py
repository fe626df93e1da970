"""The game's port onto the network, and the way back for each answer."""

import re
import secrets
from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Final

from mudserv.engine.text import Line
from mudserv.engine.text.template import template
from mudserv.engine.world import Character, Refused, World
from mudserv.engine.world.senses import ORDINARY
from mudserv.game.networks import Addressee, Intermud, MudStatus, Visitor, unknown_mud
from mudserv.networks.intermud import grammar
from mudserv.networks.intermud.delivery import Delivery
from mudserv.networks.intermud.drivers import Drivers
from mudserv.networks.intermud.event_log import EventLog
from mudserv.networks.intermud.grammar import Packet
from mudserv.networks.intermud.membership import Membership
from mudserv.networks.intermud.messages import (
    PLAYER_NAME,
    SERVER,
    TAKEN,
    Page,
    Tell,
    TellReply,
    Who,
    WhoReply,
    Wiz,
)
from mudserv.networks.intermud.peers import Peer, PeerTable
from mudserv.networks.intermud.pending import Ask, PendingQuestions, answered_by
from mudserv.networks.intermud.settings import MUD_NAME, IntermudLimits

MAX_WHO_ROWS: Final = 512
"""That one who may put on a player's screen, in however many parts."""
_MAX_COMPARED: Final = 20
_MAX_PATIENCE: Final = 12
"""How many times over a player waits, while a keyed link works through a backlog."""


class Outbound(Intermud):
    def __init__(
        self,
        world: World,
        table: PeerTable,
        carrier: Delivery,
        membership: Membership,
        drivers: Drivers,
        journal: EventLog,
        limits: IntermudLimits,
        clock: Callable[[], float],
    ) -> None:
        self.name = table.own.name
        self.asks: PendingQuestions[Ask] = PendingQuestions()
        self.to_self: deque[Packet] = deque()
        """The game and its drivers share one name, and reach each other by it."""
        self._world = world
        self._table = table
        self._carrier = carrier
        self._membership = membership
        self._drivers = drivers
        self._journal = journal
        self._patience = limits.answer_seconds
        self._clock = clock

    # The table

    def muds(self) -> list[MudStatus]:
        return [*self.peers(), self._status(self._table.own)]

    def peers(self) -> list[MudStatus]:
        return [self._status(peer) for peer in self._table]

    def named(self, mud: str) -> MudStatus | None:
        return None if (peer := self._table.named(mud)) is None else self._status(peer)

    def find(self, mud: str) -> MudStatus:
        return self._status(self._peer(mud))

    def muted(self, mud: str) -> bool:
        return self._table.muted(mud)

    def toggle_mute(self, mud: str) -> bool:
        muting = not self._table.muted(mud)
        if not re.match(MUD_NAME, mud) or self._table.own.is_named(mud):
            raise Refused("'{mud}' cannot be the name of another mud.", mud=mud)
        self._table.set_muted(mud, muting)
        return muting

    def toggle_debug(self) -> bool:
        self._journal.debugging = not self._journal.debugging
        return self._journal.debugging

    def purge(self) -> None:
        for peer in self._table:
            if not peer.listed:
                self._table.forget(peer)

    def reget(self) -> None:
        if self._membership.bootmaster is None:
            raise Refused("This mud has no bootmaster to ask.")
        self._membership.reget()

    def _peer(self, mud: str) -> Peer:
        if (peer := self._table.named(mud)) is None:
            raise unknown_mud(mud)
        return peer

    def _status(self, peer: Peer) -> MudStatus:
        mud, host = peer.mud, peer.address[0] or "unknown"
        if peer is self._table.own:
            hosts = (other.address[0] for other in self._table)
            host = self._membership.own_host(next(hosts, ""))
        return MudStatus(
            name=mud.name,
            host=host,
            login_port=mud.login_port,
            kind=mud.kind,
            driver_version=mud.driver_version,
            intermud_version=mud.intermud_version,
            services=int(mud.services, 16),
            muted=self._table.muted(mud.name),
            keyed=peer.keyed,
            time_to_live=peer.time_to_live,
            bytes_in=peer.bytes_in,
            bytes_out=peer.bytes_out,
            messages_in=peer.messages_in,
            messages_out=peer.messages_out,
        )

    # Asking

    def tell(self, sender: Character, whom: Addressee, text: str) -> None:
        self._ask(sender, Tell(_checked(whom.name), whom.mud, _alias(sender), self.name, text))

    def page(self, sender: Character, whom: Addressee, text: str) -> None:
        self._ask(sender, Page(_checked(whom.name), whom.mud, _alias(sender), self.name, text))

    def who(self, sender: Character, mud: str) -> None:
        self._ask(sender, Who(mud, _alias(sender), self.name))

    def wiz(self, sender: Character, text: str) -> None:
        packet = Wiz(_alias(sender), self.name, text).packet()
        self._drivers.send_all(packet, but=_driver_of(sender))
        for peer in self._table:
            for piece in grammar.pieces(packet, self._carrier.max_bytes(peer)):
                self.post(peer, piece)

    def send(self, mud: str, code: int, *fields: str) -> None:
        if code in TAKEN or not 1000 <= code <= 3999:
            raise ValueError(f"{code} is not free for a plugin's intermud command")
        peer = self._peer(mud)
        if not self.post(peer, Packet(code, fields)):
            raise Refused("That is too much to send to {mud}.", mud=peer.name)

    def post(self, peer: Peer, packet: Packet, *, reply: bool = False) -> bool:
        """Returns whether it went."""
        if peer is self._table.own:
            self.to_self.append(packet)
            return True
        carrier = self._carrier
        sent = carrier.reply(peer, peer.address, packet) if reply else carrier.send(peer, packet)
        if sent:
            peer.messages_out += 1
            peer.bytes_out += grammar.size(packet)
        return sent

    def _ask(self, sender: Character, message: Tell | Page | Who) -> None:
        peer = self._peer(message.to_mud)
        pieces = grammar.pieces(message.packet(), self._carrier.max_bytes(peer))
        for piece in pieces:
            reference = 1 + secrets.randbits(48) if peer.keyed else 0
            if self.asks.full or not self.post(peer, piece._replace(reference=reference)):
                raise Refused("Too many messages are waiting to reach {mud}.", mud=peer.name)
            # A text that had to be divided is answered piece by piece, but reported once.
            ask = Ask(
                message=message,
                mud=peer.name,
                asked_at=self._clock(),
                reference=reference,
                answered=piece is not pieces[-1],
                player=sender.name,
                driver=_driver_of(sender),
            )
            self.asks.add(ask)

    # Answers

    def tell_answered(self, reply: TellReply, packet: Packet) -> bool:
        """Returns False if nobody is waiting for it."""
        waiting = self.asks.of(reply.to_player, reply.from_mud)
        if packet.reference:
            ask = next((ask for ask in waiting if ask.reference == packet.reference), None)
        else:
            ask = answered_by(reply, waiting)
        if ask is None:
            if packet.reference:
                self._report_late(reply)
            return False
        self.asks.remove(ask)
        if ask.answered:
            return True
        if ask.driver is not None:
            self._drivers.send(ask.driver, packet)
        elif not reply.delivered:
            self._inform(ask, '{mud} answers, "{text}"', text=reply.text)
        elif ask.reference or not self._in_doubt(ask):
            self._inform(ask, "<dim>Your message has been delivered to {mud}.</>")
        else:
            self._inform(ask, "<dim>One of your messages has been delivered to {mud}.</>")
        return True

    def _in_doubt(self, ask: Ask) -> bool:
        """Whether it may have been lost, and its answer be that of a later tell."""
        later = islice(self.asks.of(ask.message.from_player, ask.mud), _MAX_COMPARED)
        return any(isinstance(each.message, Tell) and each.player == ask.player for each in later)

    def _report_late(self, reply: TellReply) -> None:
        source = 'Of an earlier message, {mud} says, "{text}"'
        self._show(reply.to_player, reply.from_mud, source, text=reply.text)

    def who_answered(self, reply: WhoReply) -> bool:
        """A long list comes in parts, so the question stays until its time is up."""
        waiting = self.asks.of(reply.to_player, reply.from_mud)
        asks = [ask for ask in waiting if isinstance(ask.message, Who)]
        if not asks:
            return False
        ask = next((ask for ask in asks if not ask.answered), asks[-1])
        first, ask.answered = not ask.answered, True
        if ask.driver is not None:
            for packet in who_packets(reply, grammar.MAX_FRAME):
                self._drivers.send(ask.driver, packet)
            return True
        if first:
            self._inform(ask, "Playing on {mud}:" if reply.rows else "{mud} lists nobody.")
        room, ask.rows = max(0, MAX_WHO_ROWS - ask.rows), ask.rows + len(reply.rows)
        for row in reply.rows[:room]:
            # The mud's name comes first, so that a row cannot pass for a line of our own.
            self._inform(ask, "<dim>@{mud}</> {row}", row=row)
        if ask.rows - len(reply.rows) <= MAX_WHO_ROWS < ask.rows:
            self._inform(ask, "The rest of {mud}'s list is left out.")
        return True

    def tick(self) -> None:
        for ask in self.asks.expire(self._overdue):
            if not ask.answered and not isinstance(ask.message, Page):
                self._give_up(ask)

    def refuse_driver(self, driver: int, player: str, words: str) -> None:
        """A tell reply is the one message that a driver shows to a player as it stands."""
        self._drivers.send(driver, TellReply(player, self.name, SERVER, self.name, words).packet())

    def _overdue(self, ask: Ask) -> bool:
        now = self._clock()
        if now < ask.asked_at + self._patience:
            return False
        link = self._carrier.links.get(ask.mud.lower())
        busy = link is not None and now < link.moved_at + self._patience / 2
        return not busy or now >= ask.asked_at + self._patience * _MAX_PATIENCE

    def _give_up(self, ask: Ask) -> None:
        words = f"No answer came from {ask.mud} in time."
        link = self._carrier.links.get(ask.mud.lower())
        if self._table.muted(ask.mud):
            words = f"No answer is heard from {ask.mud}, which is muted."
        elif link is not None and link.outgoing.waiting:
            words += " Your message will go when it can."
        if ask.driver is None:
            self._inform(ask, "{words}", words=words)
        else:
            self.refuse_driver(ask.driver, ask.player, words)

    def _inform(self, ask: Ask, source: str, **values: str) -> None:
        self._show(ask.player, ask.mud, source, **values)

    def _show(self, name: str, mud: str, source: str, **values: str) -> None:
        if (player := self._world.players.get(name.lower())) is not None:
            player.send(Line(template(source).fill({"mud": mud, **values}), speaker=mud))


def who_packets(reply: WhoReply, most: int) -> list[Packet]:
    head = WhoReply(reply.to_mud, reply.to_player, reply.from_mud).packet()
    room = most - grammar.size(head) - 1
    return list(grammar.portions(head, [(row[:room],) for row in reply.rows], most))


def _checked(name: str) -> str:
    if not re.match(PLAYER_NAME, name):
        raise Refused("'{name}' cannot be a player's name.", name=name[:60])
    return name


def _alias(sender: Character) -> str:
    return sender.name if sender.known_to(ORDINARY) else "Someone"


def _driver_of(sender: Character) -> int | None:
    return sender.driver if isinstance(sender, Visitor) else None
