"""Speech, face to face and at a distance."""

from dataclasses import dataclass
from typing import ClassVar

from mudserv.content.zone import Wording
from mudserv.world import Act, Character


@dataclass(slots=True)
class Said(Act):
    wording: ClassVar[Wording] = Wording(
        actor='You say, "<speech>{text}</>"', others='{actor} says, "<speech>{text}</>"'
    )
    channel: ClassVar[str] = "say"

    text: str


@dataclass(slots=True)
class Told(Act):
    wording: ClassVar[Wording] = Wording(
        actor='<tell>You tell {target:voice}, "{text}"</>',
        target='<tell>{actor:voice} tells you, "{text}"</>',
    )
    channel: ClassVar[str] = "tell"

    target: Character
    text: str
