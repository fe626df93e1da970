"""What other muds' players say and ask, which goes to the built-in game or to the drivers."""

from typing import Final, cast

from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.world import Refused
from mudserv.game.networks import Absent, Addressee, Visitor, visitor
from mudserv.networks.intermud import grammar
from mudserv.networks.intermud.delivery import Delivery
from mudserv.networks.intermud.drivers import Drivers
from mudserv.networks.intermud.grammar import Packet
from mudserv.networks.intermud.messages import (
    DELIVERED,
    SERVER,
    Page,
    Talk,
    Tell,
    TellReply,
    Who,
    WhoReply,
    Wiz,
)
from mudserv.networks.intermud.outbound import Outbound, who_packets
from mudserv.networks.intermud.peers import Peer, PeerTable, Unwelcome
from mudserv.networks.intermud.pending import PendingQuestions, Poll, answered_by
from mudserv.server.sessions.scheduler import Scheduler

DRIVER_SECONDS: Final = 4
"""How long drivers have to answer: well within what the far player will wait."""


class Inbound:
    def __init__(
        self,
        scheduler: Scheduler,
        table: PeerTable,
        carrier: Delivery,
        outbound: Outbound,
        drivers: Drivers,
        *,
        game: bool,
    ) -> None:
        self.polls: PendingQuestions[Poll] = PendingQuestions()
        self._scheduler = scheduler
        self._world = scheduler.world
        self._dispatcher = scheduler.world.part(Dispatcher)
        self._table = table
        self._carrier = carrier
        self._outbound = outbound
        self._drivers = drivers
        self._clock = scheduler.reactor.seconds
        self._game = game

    def receive(self, peer: Peer, message: Talk, packet: Packet, size: int) -> None:
        if not peer.is_named(message.from_mud):
            raise Unwelcome(f"{peer.name} speaks as {message.from_mud}")
        if not isinstance(message, Wiz) and not self._table.own.is_named(message.to_mud):
            raise Unwelcome(f"it is for {message.to_mud}")
        if isinstance(message, WhoReply) and message.to_player.lower() == peer.challenge:
            peer.proven = True
            return
        if not isinstance(message, Who | WhoReply) and peer is not self._table.own:
            peer.revive()
            peer.messages_in += 1
            peer.bytes_in += size
        if self._table.muted(peer.name):
            return
        match message:
            case Tell() | Page():
                self._deliver(peer, message, packet.reference)
            case Who():
                self._list_players(peer, message)
            case Wiz():
                self._drivers.send_all(message.packet())
                self._dispatcher.request(
                    self._visitor(peer, message), "interwiz", text=message.text
                )
            case _:
                self._pass_on(message, packet._replace(fields=message.packet().fields))

    def _visitor(self, peer: Peer, message: Tell | Page | Who | Wiz) -> Visitor:
        return visitor(self._world, message.from_player, peer.name)

    def _deliver(self, peer: Peer, message: Tell | Page, reference: int) -> None:
        verb, text = (
            ("page", message.words) if isinstance(message, Page) else ("tell", message.text)
        )
        whom = Addressee(message.to_player)
        poll = Poll(message=message, mud=peer.name, asked_at=self._clock(), reference=reference)
        player = self._world.players.get(whom.name.lower())
        if player is not None and player.session is not None and not player.session.connected:
            self._poll_drivers(poll)  # They may never be back, so it would not be "delivered".
            return
        try:
            self._dispatcher.request(self._visitor(peer, message), verb, whom=whom, text=text)
        except Absent:
            self._poll_drivers(poll)
        except Refused:
            self._conclude(poll, "")
        else:
            if isinstance(message, Tell):
                self._conclude(poll, DELIVERED)

    def _list_players(self, peer: Peer, message: Who) -> None:
        if self._game or not self._drivers.attached:
            asker = self._visitor(peer, message)
            self._dispatcher.request(asker, "who")
            rows = cast("list[str]", asker.data)
            self.send_who(peer, WhoReply(peer.name, message.from_player, self._outbound.name, rows))
        self._drivers.send_all(message.packet())

    def send_who(self, peer: Peer, reply: WhoReply) -> None:
        for packet in who_packets(reply, self._carrier.max_bytes(peer)):
            self._outbound.post(peer, packet, reply=True)

    def _pass_on(self, reply: TellReply | WhoReply, packet: Packet) -> None:
        """With no game, drivers also get what nobody awaits, as from the original daemon."""
        if isinstance(reply, TellReply):
            if not self._outbound.tell_answered(reply, packet) and not self._game:
                self._drivers.send_all(packet)
        elif not self._outbound.who_answered(reply) and not self._game:
            for part in who_packets(reply, grammar.MAX_FRAME):
                self._drivers.send_all(part)

    # One answer from many drivers

    def _poll_drivers(self, poll: Poll) -> None:
        if not self._drivers.attached or self.polls.full:
            self._conclude(poll, "")
            return
        poll.drivers.update(self._drivers.attached)
        self.polls.add(poll)
        self._drivers.send_all(poll.message.packet())

    def driver_answered(self, driver: int, reply: TellReply) -> None:
        polls = self.polls.of(reply.to_player, reply.to_mud)
        poll = answered_by(reply, (poll for poll in polls if driver in poll.drivers))
        if poll is None:
            return
        if reply.delivered:
            self._conclude(poll, reply.text)
        elif not poll.failure or poll.failure.endswith("on-line."):
            poll.failure = reply.text  # A driver that has the player knows better.
        self._count_out(poll, driver)

    def driver_gone(self, driver: int) -> None:
        for queue in list(self.polls.queues.values()):
            for poll in [poll for poll in queue if driver in poll.drivers]:
                # Its silence may have meant that a page rang.
                poll.answered |= isinstance(poll.message, Page)
                self._count_out(poll, driver)

    def tick(self) -> None:
        cutoff = self._clock() - DRIVER_SECONDS
        for poll in self.polls.expire(lambda poll: poll.asked_at <= cutoff):
            if isinstance(poll.message, Tell):
                self._conclude(poll, poll.failure)

    def _count_out(self, poll: Poll, driver: int) -> None:
        poll.drivers.remove(driver)
        if not poll.drivers:
            self.polls.remove(poll)
            self._conclude(poll, poll.failure)

    def _conclude(self, poll: Poll, text: str) -> None:
        """Nobody may hear "delivered" of words that a crash could still keep from the player."""
        if not poll.answered:
            self._scheduler.run_afterward(self._answer, poll, text)
        poll.answered = True

    def _answer(self, poll: Poll, text: str) -> None:
        """With no `text`, the player is absent, hidden or not listening: all sound the same."""
        message, peer = cast("Tell | Page", poll.message), self._table.named(poll.mud)
        if peer is None:
            return
        text = text or f"{message.to_player} is not currently on-line."
        reply = TellReply(message.from_player, peer.name, SERVER, self._outbound.name, text)
        first = grammar.pieces(reply.packet(), self._carrier.max_bytes(peer))[0]
        self._outbound.post(peer, first._replace(reference=poll.reference), reply=True)
