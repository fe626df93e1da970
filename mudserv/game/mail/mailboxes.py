"""Letters to players, who need not be in the game."""

from dataclasses import dataclass
from typing import ClassVar, Final

from msgspec import Struct

from mudserv.engine.content.zone import Zone
from mudserv.engine.world import (
    STAFF,
    CharacterRemoved,
    CharacterRenamed,
    Event,
    Facet,
    Player,
    Refused,
    World,
    reaction,
)
from mudserv.game.behavior import first_with, uses
from mudserv.game.characters.presence import Entered
from mudserv.game.clients.listing import counted
from mudserv.game.communication.editor import TextEditor
from mudserv.game.communication.ignoring import ignores
from mudserv.game.shops.services import POSTMASTER

MAX_LETTERS: Final = 100
MAX_WAITING_FROM_ONE: Final = 10
MAX_SUBJECT: Final = 60


class Letter(Struct):
    """Also a message on a board."""

    author: str
    subject: str
    text: str
    at: float


class Mailbox(Facet):
    key: ClassVar[str] = "mail"

    waiting: list[Letter] = []
    """At the post office."""
    collected: list[Letter] = []


@dataclass(slots=True)
class Wrote(Event):
    """Proposed before a letter is sent, a message is posted or a note is written."""

    actor: Player
    letter: Letter


def mailbox(world: World, name: str) -> Mailbox:
    return world.records.get(Mailbox, name.lower()) or Mailbox()


def _postmasters(zone: Zone) -> list[int]:
    return [mob.id for mob in zone.mobs if uses(mob, POSTMASTER)]


def _has_post_office(world: World) -> bool:
    index = world.catalog.index(_postmasters)
    return any(map(_postmasters, index.zones_with(index.keys())))


def at_post_office(world: World, player: Player) -> bool:
    """In a world that has none, and for staff, anywhere will do."""
    anywhere = bool(player.rights & STAFF) or not _has_post_office(world)
    return anywhere or first_with(POSTMASTER, player.room.mobs) is not None


def check_deliverable(world: World, sender: Player, name: str) -> str:
    """Returns the name as its bearer spells it."""
    recipient = world.roster.get(name.lower())
    if recipient is None:
        raise Refused("There is no player called '{name}'.", name=name[:40])
    box = mailbox(world, recipient)
    mine = sum(letter.author == sender.name for letter in box.waiting)
    if len(box.waiting) + len(box.collected) >= MAX_LETTERS or mine >= MAX_WAITING_FROM_ONE:
        raise Refused("{name} has no room for more of your letters yet.", name=recipient)
    return recipient


@dataclass
class LetterEditor(TextEditor):
    recipient: str
    subject: str

    def save(self, text: str) -> None:
        world, sender = self.world, self.player
        if not text:
            raise Refused("The letter is blank. Write something, or <command>/a</> to abandon it.")
        recipient = check_deliverable(world, sender, self.recipient)
        subject = (self.subject or text.partition("\n")[0])[:MAX_SUBJECT]
        letter = Letter(sender.name, subject, text, world.clock())
        world.propose(Wrote(sender, letter))
        box = mailbox(world, recipient)
        world.records.put(recipient.lower(), Mailbox([*box.waiting, letter], box.collected))
        sender.tell("Your letter to {name} is on its way.", name=recipient)
        reader = world.players.get(recipient.lower())
        if reader is not None and not ignores(reader, sender.name):
            _announce(world, reader)


def _welcome(player: Player, box: Mailbox) -> list[Letter]:
    return [letter for letter in box.waiting if not ignores(player, letter.author)]


def waiting_for(world: World, player: Player) -> int:
    return len(_welcome(player, mailbox(world, player.name)))


def collect(world: World, player: Player) -> int:
    """Returns how many letters were waiting. Those from anyone ignored are thrown away."""
    box = mailbox(world, player.name)
    new = _welcome(player, box)
    if box.waiting:
        world.records.put(player.name.lower(), Mailbox([], [*box.collected, *new]))
    return len(new)


def discard(world: World, player: Player, letters: list[Letter]) -> None:
    box = mailbox(world, player.name)
    kept = [each for each in box.collected if not any(each is letter for letter in letters)]
    world.records.put(player.name.lower(), Mailbox(box.waiting, kept))


def _announce(world: World, player: Player) -> None:
    if count := waiting_for(world, player):
        where = "" if at_post_office(world, player) else " at a post office"
        words = "<good>You have {letters} waiting.</> Type <command>mail</>{where}."
        player.tell(words, letters=counted(count, "letter"), where=where)


@reaction(Entered)
def announce_mail(world: World, entered: Entered) -> None:
    _announce(world, entered.actor)


@reaction(CharacterRemoved)
def close_mailbox(world: World, removed: CharacterRemoved) -> None:
    world.records.delete(Mailbox, removed.name.lower())


@reaction(CharacterRenamed)
def forward_mail(world: World, renamed: CharacterRenamed) -> None:
    box = mailbox(world, renamed.old)
    world.records.delete(Mailbox, renamed.old.lower())
    world.records.put(renamed.new.lower(), box)
