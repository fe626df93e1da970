"""What other muds say and ask, and their answers to our players."""

from collections.abc import Callable, Iterable
from typing import Final

from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.text import Line, sentence
from mudserv.engine.world import Player, Refused, World
from mudserv.game.characters.titles import after_name
from mudserv.game.clients.listing import counted
from mudserv.game.communication.channels import relay
from mudserv.game.communication.ignoring import away_message
from mudserv.game.communication.who_commands import MAX_FOR_A_PEER
from mudserv.game.networks import Absent, Addressee, Visitor, visitor
from mudserv.networks.i3.muds import I3Muds
from mudserv.networks.i3.packets import Packet, heard, one_word, spoken
from mudserv.server.rates import Throttle

MAX_ROWS: Final = 300
"""That one answer may put on a player's screen."""

_ABSENT: Final = -1


class Inbound:
    def __init__(self, world: World, muds: I3Muds, channels: dict[str, str]) -> None:
        self._world = world
        self._muds = muds
        self._ours = {theirs: ours for ours, theirs in channels.items()}
        self._from_one = Throttle(60, 5, world.clock)
        self._questions = Throttle(30, 2, world.clock)
        self._handlers: dict[str, Callable[[Packet, Visitor], None]] = {
            "tell": self._tell,
            "emoteto": self._tell,
            "channel-m": self._channel,
            "channel-e": self._channel,
            "channel-t": self._channel,
            "who-req": self._answer_who,
            "finger-req": self._answer_finger,
            "locate-req": self._answer_locate,
            "who-reply": self._show_who,
            "finger-reply": self._show_finger,
            "locate-reply": self._show_location,
            "error": lambda packet, _: self.show_error(packet, packet.from_mud),
        }

    def receive(self, packet: Packet) -> None:
        """Run it as a turn. Our own channel lines come back, and are dropped as from no peer."""
        handler, mud = self._handlers.get(packet.kind), self._muds.word_for(packet.from_mud)
        if handler is None or mud is None or not self._from_one.take(mud):
            return
        if not packet.kind.endswith("-req") or self._questions.take():
            name = one_word(packet.from_user).capitalize() or "Someone"
            handler(packet, visitor(self._world, name, mud))

    def _tell(self, packet: Packet, caller: Visitor) -> None:
        text = packet.text(1)
        if packet.kind == "emoteto":
            text = f"*{_deed(text, caller)}*"
        whom = Addressee(one_word(packet.to_user))
        try:
            self._world.part(Dispatcher).request(caller, "tell", whom=whom, text=text)
        except Absent:
            self._reply(packet, "error", "unk-user", f"{whom.name} is not playing here.", 0)
        except Refused:
            pass  # Being ignored looks the same as being heard.

    def _channel(self, packet: Packet, speaker: Visitor) -> None:
        if (channel := self._ours.get(packet.text(0))) is None:
            return
        text, emote = packet.text(2), packet.kind != "channel-m"
        if packet.kind == "channel-t":
            text = packet.text(3).replace("$O", f"{packet.text(6)}@{one_word(packet.field(1))}")
        relay(
            self._world, channel, speaker.name, _deed(text, speaker) if emote else text, emote=emote
        )

    # Questions

    def _answer_who(self, packet: Packet, asker: Visitor) -> None:
        seen = [each for each in self._world.players.values() if each.known_to(asker.senses)]
        rows = [
            (each.name, self._idle(each), spoken(after_name(each).strip(", ")))
            for each in seen[:MAX_FOR_A_PEER]
        ]
        self._reply(packet, "who-reply", rows)

    def _answer_finger(self, packet: Packet, asker: Visitor) -> None:
        """Tells no more than `who` does, so hidden staff look as if they were away."""
        roster, wanted = self._world.roster, packet.text(0)
        if (name := roster.name_of(roster.id_of(wanted))) is None:
            self._reply(packet, "error", "unk-user", f"There is no {one_word(wanted)} here.", 0)
        elif player := self._seen(wanted, asker):
            title = player.name + spoken(after_name(player))
            self._reply(packet, "finger-reply", name, title, 0, 0, 0, self._idle(player), 0, 0, 0)
        else:
            self._reply(packet, "finger-reply", name, 0, 0, 0, 0, _ABSENT, 0, 0, 0)

    def _answer_locate(self, packet: Packet, asker: Visitor) -> None:
        if player := self._seen(packet.text(0), asker):
            state = 0 if away_message(player) is None else "inactive"
            found = self._muds.name, player.name, self._idle(player), state
            self._reply(packet, "locate-reply", *found)

    def _seen(self, name: str, asker: Visitor) -> Player | None:
        player = self._world.players.get(name.lower())
        return player if player and player.known_to(asker.senses) else None

    def _idle(self, player: Player) -> int:
        return int(self._world.clock() - player.session.last_input_at) if player.session else 0

    def _reply(self, asked: Packet, kind: str, *fields: object) -> None:
        if write := self._muds.write:
            write(Packet(kind, self._muds.name, "", asked.from_mud, asked.from_user, fields))

    # Answers

    def _show_who(self, packet: Packet, sender: Visitor) -> None:
        listed = packet.field(0) if isinstance(packet.field(0), list) else []
        rows = [row for row in listed if isinstance(row, list) and len(row) > 2]
        heading = "<title>{mud}</> has {count}."
        lines = [
            sentence(heading, mud=one_word(packet.from_mud), count=counted(len(rows), "player"))
        ]
        lines += (_row(one_word(row[0]), heard(row[2])[:200]) for row in rows[:MAX_ROWS])
        self._show(packet, packet.from_mud, lines)

    def _show_finger(self, packet: Packet, sender: Visitor) -> None:
        state = "away" if packet.field(5) == _ABSENT else "playing"
        heading = "<title>{name}@{mud}</> is {state}."
        name, mud = one_word(packet.field(0)), one_word(packet.from_mud)
        facts = {"Title": 1, "Name": 2, "Mail": 3, "Last seen": 4, "Level": 7, "More": 8}
        lines = [sentence(heading, name=name, mud=mud, state=state)]
        lines += (
            _row(f"{label}:", packet.text(at)) for label, at in facts.items() if packet.text(at)
        )
        self._show(packet, packet.from_mud, lines)

    def _show_location(self, packet: Packet, sender: Visitor) -> None:
        name, mud = one_word(packet.field(1)), one_word(packet.from_mud)
        self._show(packet, "", [sentence("{name} is playing on {mud}.", name=name, mud=mud)])

    def show_error(self, packet: Packet, mud: str = "") -> None:
        words = "<warning>{source} answers: {text}</>"
        line = sentence(words, source=one_word(packet.from_mud), text=packet.text(1)[:200])
        self._show(packet, mud, [line])

    def _show(self, packet: Packet, mud: str, lines: Iterable[Line]) -> None:
        player = self._world.players.get(packet.to_user.lower())
        if player is not None and self._muds.awaits(packet.kind, player.name, mud):
            player.send(*lines)


def _row(label: str, text: str) -> Line:
    """Indented, so that no row can pass for a line of the game's."""
    return sentence("  {label} {text}", label=label, text=text)


def _deed(text: str, doer: Visitor) -> str:
    """An emote, less its subject. The game puts the name first, wherever the sender put it."""
    return text.removeprefix("$N").strip().replace("$N", doer.name)
