"""What is said on Discord, as lines on the game's channels."""

import re
from collections.abc import Callable
from typing import Any, Final, cast

import msgspec

from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.text import printable
from mudserv.engine.world import World
from mudserv.game.communication.channels import relay
from mudserv.game.networks import Networks, visitor
from mudserv.networks.discord.posting import escaped
from mudserv.server.rates import Throttle

PLACE: Final = "discord"
"""What follows the @ in a speaker's name. No character's name has one."""
MAX_TEXT: Final = 1000
MAX_WHO_ROWS: Final = 50

_TAG: Final = re.compile(r"<(@[!&]?|#|a?(:\w{1,32}:))([0-9]{1,20})>")


class User(msgspec.Struct):
    id: str
    username: str
    bot: bool = False


class DiscordMessage(msgspec.Struct):
    channel_id: str
    author: User
    content: str = ""
    mentions: list[User] = []
    attachments: list[Any] = []
    webhook_id: str | None = None


class Inbound:
    def __init__(
        self, world: World, channels: dict[str, str], post: Callable[[str, str], None]
    ) -> None:
        self._world = world
        self._ours = {theirs: ours for ours, theirs in channels.items()}
        self._post = post
        self._from_one = Throttle(10, 1, world.clock)
        self._from_all = Throttle(60, 5, world.clock)
        self._questions = Throttle(2, 1 / 10, world.clock)

    def receive(self, event: object) -> None:
        """Run it as a turn. Bots are not heard, since our own posts come back as one's."""
        message = msgspec.convert(event, DiscordMessage)
        channel, author = self._ours.get(message.channel_id), message.author
        if channel is None or author.bot or message.webhook_id:
            return
        if self._world.part(Networks).muted(PLACE):
            return
        if not (self._from_one.take(author.id) and self._from_all.take()):
            return
        # Anyone can take any display name, but a username is one person's.
        name = re.sub(r"[^\w.]", "_", author.username, flags=re.ASCII)[:32]
        if message.content.strip().lower() == "!who":
            self._answer_who(name, message.channel_id)
        elif text := _plain(message):
            relay(self._world, channel, f"{name}@{PLACE}", text)

    def _answer_who(self, name: str, channel_id: str) -> None:
        if not self._questions.take(channel_id):
            return
        asker = visitor(self._world, name, PLACE)
        self._world.part(Dispatcher).request(asker, "who")
        rows = cast("list[str]", asker.data) or ["Nobody is playing."]
        if len(rows) > MAX_WHO_ROWS:
            rows[MAX_WHO_ROWS:] = ["and more"]
        for row in rows:
            self._post(channel_id, escaped(row))


def _plain(message: DiscordMessage) -> str:
    names = {user.id: user.username for user in message.mentions}

    def spelled(tag: re.Match[str]) -> str:
        unnamed = {"#": "channel", "@&": "role"}.get(tag[1], "someone")
        return tag[2] or tag[1][0] + names.get(tag[3], unnamed)

    text = _TAG.sub(spelled, message.content[:MAX_TEXT])
    return printable(text + " [attachment]" * bool(message.attachments)).strip()
