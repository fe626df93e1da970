"""Letters to players, who need not be in the game.

Each letter is a personal record of its recipient, so an absent player's mail takes no memory.
"""

from typing import ClassVar, Final

from msgspec.structs import replace

from mudserv.engine.content.searching import zones_behaving
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import (
    STAFF,
    CharacterRemoved,
    Event,
    Facet,
    Player,
    Refused,
    World,
    reaction,
)
from mudserv.engine.world.personal_records import delete_record, put_record, records_of
from mudserv.game.behavior import first_with, uses
from mudserv.game.characters.presence import Entered
from mudserv.game.clients.listing import counted
from mudserv.game.communication.editor import TextEditor
from mudserv.game.communication.ignoring import ignores_by_name, ignores_id
from mudserv.game.derived import derived
from mudserv.game.shops.services import POSTMASTER

MAX_LETTERS: Final = 100
MAX_WAITING_FROM_ONE: Final = 10
MAX_SUBJECT: Final = 60


class Letter(Facet):
    """Also a message on a board."""

    key: ClassVar[str] = "letter"

    author: str
    """Their name at the time of writing."""
    subject: str
    text: str
    at: float
    author_id: int | None = None
    collected: bool = False


class Mailbox(Facet):
    """By its owner's id. It holds only what a sender must know while the owner is away."""

    key: ClassVar[str] = "mailboxes"

    waiting_from: list[int | None] = []
    """The author of each letter that is at the post office."""
    collected: int = 0


@dataclass(slots=True)
class Wrote(Event):
    """Proposed before a letter is sent, a message is posted or a note is written."""

    actor: Player
    letter: Letter


def written_by(world: World, author: Player, subject: str, text: str) -> Letter:
    return Letter(author.name, subject[:MAX_SUBJECT], text, world.date(), author.id)


def author_of(world: World, letter: Letter) -> str:
    return world.roster.signature(letter.author_id, letter.author)


def _mailbox(world: World, owner_id: int) -> Mailbox:
    return world.records.get(Mailbox, str(owner_id)) or Mailbox()


def _has_post_office(world: World) -> bool:
    likely = zones_behaving(world.catalog, POSTMASTER.name)
    mobs = (mob for zone_id in likely for mob in world.catalog.entries(zone_id, "mobs"))
    return any(uses(mob, POSTMASTER) for mob in mobs)


def at_post_office(world: World, player: Player) -> bool:
    """In a world that has none, and for staff, anywhere will do."""
    anywhere = bool(player.rights & STAFF) or not derived(world, _has_post_office)
    return anywhere or first_with(POSTMASTER, player.room.mobs) is not None


def check_deliverable(world: World, sender: Player, recipient_id: int) -> str:
    """Returns the recipient's name."""
    name = world.roster.name_of(recipient_id)
    if name is None:
        raise Refused("That character no longer exists.")
    box = _mailbox(world, recipient_id)
    mine = box.waiting_from.count(sender.id)
    if len(box.waiting_from) + box.collected >= MAX_LETTERS or mine >= MAX_WAITING_FROM_ONE:
        raise Refused("{name} has no room for more of your letters yet.", name=name)
    return name


def deliver(world: World, recipient_id: int, letter: Letter) -> None:
    box = _mailbox(world, recipient_id)
    put_record(world, recipient_id, str(world.new_id()), letter)
    senders = [*box.waiting_from, letter.author_id]
    world.records.put(str(recipient_id), Mailbox(senders, box.collected))


@dataclass()
class LetterEditor(TextEditor):
    recipient_id: int
    subject: str

    def save(self, text: str) -> None:
        world, sender = self.world, self.player
        if not text:
            raise Refused("The letter is blank. Write something, or <command>/a</> to abandon it.")
        name = check_deliverable(world, sender, self.recipient_id)
        letter = written_by(world, sender, self.subject or text.partition("\n")[0], text)
        world.propose(Wrote(sender, letter))
        deliver(world, self.recipient_id, letter)
        sender.tell("Your letter to {name} is on its way.", name=name)
        if reader := world.player(self.recipient_id):
            _drop_letters_from_alts(world, reader)
            if not ignores_id(reader, sender.id):
                _announce(world, reader)


def waiting_for(world: World, player: Player) -> int:
    senders = _mailbox(world, player.id).waiting_from
    return sum(not ignores_by_name(player, each) for each in senders)


def collected_by(world: World, player: Player) -> list[Letter]:
    return [each for each in records_of(world, player, Letter).values() if each.collected]


def collect(world: World, player: Player) -> int:
    """Returns how many letters were waiting. Those from anyone ignored are thrown away."""
    count = waiting_for(world, player)
    for key, letter in records_of(world, player, Letter).items():
        if letter.collected:
            continue
        if ignores_by_name(player, letter.author_id):
            delete_record(world, player, Letter, key)
        else:
            put_record(world, player.id, key, replace(letter, collected=True))
    _recount(world, player)
    return count


def discard(world: World, player: Player, letters: list[Letter]) -> None:
    for key, letter in records_of(world, player, Letter).items():
        if any(letter is each for each in letters):
            delete_record(world, player, Letter, key)
    _recount(world, player)


def _drop_letters_from_alts(world: World, player: Player) -> None:
    """A letter from an ignored account goes at once, or its count could give its author away."""
    senders = _mailbox(world, player.id).waiting_from
    alts = {
        each for each in senders if ignores_id(player, each) and not ignores_by_name(player, each)
    }
    if alts:
        letters = records_of(world, player, Letter).values()
        discard(
            world,
            player,
            [each for each in letters if not each.collected and each.author_id in alts],
        )


def _recount(world: World, player: Player) -> None:
    letters = records_of(world, player, Letter).values()
    senders = [each.author_id for each in letters if not each.collected]
    if (box := Mailbox(senders, len(letters) - len(senders))) != _mailbox(world, player.id):
        world.records.put(str(player.id), box)


def _announce(world: World, player: Player) -> None:
    if count := waiting_for(world, player):
        where = "" if at_post_office(world, player) else " at a post office"
        words = "<good>You have {letters} waiting.</> Type <command>mail</>{where}."
        player.tell(words, letters=counted(count, "letter"), where=where)


@reaction(Entered)
def announce_mail(world: World, entered: Entered) -> None:
    _drop_letters_from_alts(world, entered.actor)
    _announce(world, entered.actor)


@reaction(CharacterRemoved)
def close_mailbox(world: World, removed: CharacterRemoved) -> None:
    world.records.delete(Mailbox, str(removed.id))
