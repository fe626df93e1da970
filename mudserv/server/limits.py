"""How much one connection may ask of the server. Each is well above real use."""

from typing import Annotated, Final

from msgspec import Meta, Struct
from msgspec.structs import replace

Count = Annotated[int, Meta(ge=1)]
Amount = Annotated[float, Meta(gt=0)]

_NO_LIMIT: Final = 10**9


class Limits(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    connections: Count = 20_000
    """Telnet and web together."""
    connections_per_address: Count = 32
    """An IPv6 address counts with the rest of its /64."""

    line_length: Count = 4096
    """In characters."""
    queued_commands: Count = 500
    """Lines that one player may type ahead."""
    command_burst: Count = 100
    """Commands that may run with no pause, as in a paste or a speedwalk."""
    commands_per_second: Amount = 20
    """The rate after such a burst."""
    input_burst: Count = 512 * 1024
    """Bytes that a telnet client may send with no pause."""
    input_bytes_per_second: Amount = 32 * 1024
    """The rate after such a burst. A client that exceeds it is cut off."""
    output_backlog: Count = 1024 * 1024
    """Bytes that may wait for a client that has stopped reading."""

    login_seconds: Amount = 300
    """From connecting to being in the game."""
    failed_logins_per_address: Count = 10
    """Beyond this, the address must wait."""
    failed_logins_per_name: Count = 20
    """Beyond this, each address gets only one guess at a time at that name."""
    failed_login_seconds: Amount = 60
    """One failure is forgotten in this time."""
    new_characters_per_hour: Count = 40
    """From one address."""
    characters_per_account: Count = 20
    playing_per_account: Count = 1
    """Characters of one account who may be in the game at once. Staff are not counted."""
    waiting_passwords: Count = 500
    """Logins that may wait for a password to be hashed."""

    linger_seconds: Amount = 600
    """How long a character stays in the game with a dead link."""
    missed_messages: Count = 200
    """What is kept for them meanwhile."""
    idle_seconds: Amount = 3 * 3600
    """Players who type nothing for this long leave the game. Staff may stay."""

    def lifted(self) -> "Limits":
        """For a benchmark, whose bots all come from one address and never pause."""
        return replace(
            self,
            connections=_NO_LIMIT,
            connections_per_address=_NO_LIMIT,
            queued_commands=_NO_LIMIT,
            command_burst=_NO_LIMIT,
            commands_per_second=_NO_LIMIT,
            input_burst=_NO_LIMIT,
            input_bytes_per_second=_NO_LIMIT,
            new_characters_per_hour=_NO_LIMIT,
            waiting_passwords=_NO_LIMIT,
        )
