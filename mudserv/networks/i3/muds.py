"""The muds that the router lists, and what our players send to them."""

from collections.abc import Callable
from typing import Any, Final

from mudserv.engine.world import Character, Refused, World
from mudserv.game.networks import Addressee, MudNetwork, MudStatus, Networks, Services, unknown_mud
from mudserv.networks.i3.packets import Packet, heard, one_word, spoken
from mudserv.server.rates import Throttle

MAX_MUDS: Final = 2000
ANSWER_SECONDS: Final = 60
"""How long after a question its answer is still shown."""

_UP: Final = -1
_SERVICES: Final = {"tell": Services.TELL, "who": Services.WHO}
_ADDRESS, _PORT, _DRIVER, _OFFERED = 1, 2, 7, 11


class I3Muds(MudNetwork):
    def __init__(self, world: World, name: str, channels: dict[str, str]) -> None:
        self.name = name
        self.write: Callable[[Packet], None] | None = None
        """Set while the router has accepted this mud."""
        self._world = world
        self._channels = channels
        self._muds: dict[str, tuple[str, MudStatus]] = {}
        """The name on the wire and the status of each mud that is up, by its word in lower case."""
        self._asked: dict[tuple[str, str, str], float] = {}
        """When each answer stops being awaited, by its kind, player and mud. Oldest first."""
        self._sent = Throttle(20, 1, world.clock)

    def update(self, changes: dict[Any, Any]) -> None:
        for name, entry in changes.items():
            word = one_word(name)
            known = self._muds.get(word.lower())
            if known is not None and known[0] != name:
                continue  # Two names differ only by case or a space, and the first keeps the word.
            self._muds.pop(word.lower(), None)
            up = isinstance(entry, list) and len(entry) > _OFFERED and entry[0] == _UP
            if up and word and name != self.name and len(self._muds) < MAX_MUDS:
                self._muds[word.lower()] = name, _status(word, entry)

    def disconnect(self) -> None:
        self.write = None
        self._muds.clear()

    def word_for(self, name: str) -> str | None:
        """None unless the mud is listed, is not muted, and is the one that a reply would reach."""
        networks = self._world.part(Networks)
        wire_name, status = self._muds.get(one_word(name).lower(), ("", None))
        if status is None or wire_name != name or networks.muted(status.name):
            return None
        return status.name if networks.find(status.name)[0] is self else None

    def awaits(self, kind: str, player: str, mud: str = "") -> bool:
        """Whether the player has lately asked for this, so that no mud can push text at them."""
        return self._asked.get((kind, player.lower(), mud), 0) > self._world.clock()

    def peers(self) -> list[MudStatus]:
        muted = self._world.part(Networks).muted
        return [status._replace(muted=muted(status.name)) for _, status in self._muds.values()]

    def named(self, mud: str) -> MudStatus | None:
        return self._muds.get(mud.lower(), ("", None))[1]

    def tell(self, sender: Character, whom: Addressee, text: str) -> None:
        kind, words = _as_speech(text, "tell", "emoteto")
        self._send(sender, kind, whom, sender.name, words)

    def who(self, sender: Character, mud: str) -> None:
        self._send(sender, "who-req", Addressee("", mud), answer="who-reply")

    def finger(self, sender: Character, whom: Addressee) -> None:
        at_mud = Addressee("", whom.mud)
        self._send(sender, "finger-req", at_mud, whom.name.lower(), answer="finger-reply")

    def locate(self, sender: Character, name: str) -> bool:
        self._send(sender, "locate-req", Addressee(""), name.lower(), answer="locate-reply")
        return True

    def broadcast(self, speaker: Character, name: str, channel: str, text: str) -> None:
        if channel not in self._channels:
            return
        kind, words = _as_speech(text, "channel-m", "channel-e")
        try:
            self._send(
                speaker, kind, Addressee(""), self._channels[channel], name, words, user=name
            )
        except Refused as refusal:
            speaker.tell("<dim>Other muds did not hear that. {why}</>", why=str(refusal))

    def _send(
        self,
        sender: Character,
        kind: str,
        whom: Addressee,
        *fields: object,
        answer: str = "",
        user: str = "",
    ) -> None:
        if self.write is None:
            raise Refused("Intermud-3 is not connected just now.")
        if whom.mud and whom.mud.lower() not in self._muds:
            raise unknown_mud(whom.mud)
        if not self._sent.take(sender.name):  # A router bans a whole mud for one player's flood.
            raise Refused("You are sending too much to other muds. Wait a moment.")
        mud = self._muds[whom.mud.lower()][0] if whom.mud else ""
        user = (user or sender.name).lower()
        self._await(("error", user, mud), ("error", user, ""), (answer, user, mud))
        self.write(Packet(kind, self.name, user, mud, whom.name.lower(), fields))

    def _await(self, *answers: tuple[str, str, str]) -> None:
        asked, now = self._asked, self._world.clock()
        for answer in answers:
            asked.pop(answer, None)
            asked[answer] = now + ANSWER_SECONDS
        while asked[oldest := next(iter(asked))] <= now:
            del asked[oldest]


def _as_speech(text: str, plain: str, emote: str) -> tuple[str, str]:
    """A lone * at the start makes an emote, as it does for `interwiz`."""
    if text.startswith("*") and text.count("*") == 1 and (deed := text[1:].strip()):
        return emote, f"$N {spoken(deed)}"
    return plain, spoken(text)


def _status(word: str, entry: list[Any]) -> MudStatus:
    offered = entry[_OFFERED] if isinstance(entry[_OFFERED], dict) else {}
    return MudStatus(
        name=word,
        host=one_word(entry[_ADDRESS]),
        login_port=str(entry[_PORT] if isinstance(entry[_PORT], int) else 0),
        driver_version=heard(entry[_DRIVER])[:60],
        intermud_version="3",
        services=sum(bit for name, bit in _SERVICES.items() if offered.get(name)),
    )
