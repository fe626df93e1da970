"""How much one connection may ask of the server. Each is well above real use."""

from typing import Annotated, Final

from msgspec import Meta, Struct
from msgspec.structs import replace

Count = Annotated[int, Meta(ge=1)]
Amount = Annotated[float, Meta(gt=0)]

_NO_LIMIT: Final = 10**9


class Limits(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    connections: Count = 20_000
    connections_per_address: Count = 32
    """An IPv6 address counts with the rest of its /64."""

    line_length: Count = 4096
    queued_commands: Count = 500
    command_burst: Count = 100
    commands_per_second: Amount = 20
    input_burst: Count = 512 * 1024
    input_bytes_per_second: Amount = 32 * 1024
    output_backlog: Count = 1024 * 1024
    """Bytes that may wait for a client that has stopped reading."""

    login_seconds: Amount = 300
    failed_logins_per_address: Count = 10
    failed_logins_per_name: Count = 20
    """Beyond this, each address gets only one guess at a time at that name."""
    failed_login_seconds: Amount = 60
    """One failure is forgotten in this time."""
    new_characters_per_hour: Count = 40
    """From one address."""
    waiting_passwords: Count = 500

    linger_seconds: Amount = 600
    """How long a character stays in the game with a dead link."""
    missed_messages: Count = 200
    """What is kept for them meanwhile."""
    idle_seconds: Amount = 3 * 3600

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
