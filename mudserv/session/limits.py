"""How much one connection may ask of the server. Each is well above real use."""

from msgspec import Struct


class Limits(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    line_length: int = 4096
    queued_commands: int = 500
    command_burst: int = 100
    commands_per_second: float = 20
    missed_messages: int = 200
    """What is kept for a player whose link is dead."""
