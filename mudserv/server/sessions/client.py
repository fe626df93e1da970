"""What a session needs from a connection of any kind."""

from collections.abc import Sequence

from zope.interface import Attribute, Interface

from mudserv.engine.text import Line, Message, Prompt
from mudserv.game.clients.preferences import Preferences


class IClient(Interface):
    profile = Attribute("The interned Profile that its output is encoded with.")
    address = Attribute("The player's IP address, as text.")
    screen_reader = Attribute("Whether the client says that it is read aloud.")
    session = Attribute(
        "The Session that its input goes to. It changes on taking a character over."
    )

    def deliver(messages: list[Message], prompt: Prompt | None) -> None:
        """Send all of it in one write. There is no prompt when only state has changed."""

    def adopt(preferences: Preferences) -> None:
        """Follow the player's choice of colour, width and screen reader."""

    def paginate(lines: Sequence[Line]) -> list[Sequence[Line]]:
        """Divide a long text into windowfuls."""

    def close() -> None:
        """Close after what has been delivered."""
