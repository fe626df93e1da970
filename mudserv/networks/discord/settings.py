"""The `[discord]` table of the settings."""

import os
import re
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

from msgspec import Struct

from mudserv.server.protocols import CannotServe

TOKEN_VARIABLE: Final = "MUDSERV_DISCORD_TOKEN"


class DiscordSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    channels: dict[str, int | str]
    """The id of the Discord channel that each of ours is joined to: { gossip = "1234" }"""
    alerts: int | str = ""
    """The id of a private channel, for what the server tells its staff."""
    token_file: str = ""
    """A file that holds the bot's token, relative to the home. Or set MUDSERV_DISCORD_TOKEN."""
    token: str = ""
    """The token itself, if this file is kept secret."""
    api: str = "https://discord.com/api/v10"

    def __post_init__(self) -> None:
        ids = [str(each) for each in (*self.channels.values(), *filter(None, [self.alerts]))]
        if not all(re.fullmatch(r"[0-9]{1,20}", each) for each in ids):
            raise ValueError("a channel's id is a number: right-click it, and Copy Channel ID")
        if len({str(each) for each in self.channels.values()}) < len(self.channels):
            raise ValueError("two channels are joined to one Discord channel")
        if not is_safe(self.api):
            raise ValueError("api must begin with https://")

    def read_token(self, home: Path) -> str:
        """No message here may quote it."""
        token = self.token or os.environ.get(TOKEN_VARIABLE, "")
        if self.token_file:
            path = home / Path(self.token_file).expanduser()
            try:
                token = path.read_text("utf-8-sig", "replace")
            except OSError as error:
                raise CannotServe(f"[discord] cannot read {path}: {error.strerror}") from None
        if not (token := token.strip()):
            raise CannotServe(f"[discord] needs token_file, token or {TOKEN_VARIABLE}")
        if not re.fullmatch(r"[A-Za-z0-9._-]+", token):
            raise CannotServe("[discord] the token has a space or another stray character in it")
        return token


def is_safe(url: str) -> bool:
    """Whether the token may be sent there: under TLS, or to this machine."""
    parts = urlsplit(url)
    return parts.scheme in ("https", "wss") or parts.hostname in ("127.0.0.1", "::1")
