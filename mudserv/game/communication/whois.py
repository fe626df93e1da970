"""Who a character is, and when they last played."""

from typing import ClassVar, Final

from mudserv.engine.dispatch import Turn, command
from mudserv.engine.world import CharacterRemoved, Facet, Player, Rights, Role, World, reaction
from mudserv.game.characters.figures import Sheet, calling_in
from mudserv.game.characters.presence import Entered, Gone
from mudserv.game.characters.titles import after_name, after_name_in_color, tags_of
from mudserv.game.clients.listing import ago
from mudserv.game.communication.ignoring import away_message
from mudserv.game.targets import character_id_of


class LastVisit(Facet):
    """By the character's id, so that nobody need be loaded to be looked up."""

    key: ClassVar[str] = "last visits"

    at: float | None = None
    address: str = ""
    title: str = ""
    calling: str = ""
    staff: bool = False


def _calling(world: World, player: Player) -> str:
    if player.role != Role.PLAYER:
        return player.role.value
    sheet = world.part(Sheet)
    return calling_in(sheet.facts(sheet.read(world, player)))


def record_visit(world: World, player: Player, at: float | None, address: str = "") -> None:
    visit = LastVisit(
        at=at,
        address=address,
        title=after_name(player),
        calling=_calling(world, player),
        staff=player.role != Role.PLAYER,
    )
    world.records.put(str(player.id), visit, durable=False)


def _note_visit(world: World, event: Entered | Gone) -> None:
    if isinstance(player := event.actor, Player) and player.session is not None:
        record_visit(world, player, world.date(), player.session.address)


NOTING: Final = (reaction(Entered)(_note_visit), reaction(Gone)(_note_visit))


@reaction(CharacterRemoved)
def forget_visit(world: World, removed: CharacterRemoved) -> None:
    world.records.delete(LastVisit, str(removed.id))


@command("whois <name:word>", topic="who", users=Rights.PLAYER)
def whois(turn: Turn, name: str) -> None:
    """Tell who a player is, and when they were last here."""
    world = turn.world
    character_id = character_id_of(world, name)
    player = world.player(character_id)
    if player is not None and player.known_to(turn.actor.senses):
        tags, title = tags_of(world, player), after_name_in_color(world, player)
        calling = _calling(world, player)
        state = "Playing now" if away_message(player) is None else "Away from the keyboard"
    else:
        visit = world.records.get(LastVisit, str(character_id)) or LastVisit()
        tags, title, calling = "", visit.title, visit.calling
        # A time would give away staff who are here unseen.
        at = None if visit.staff or player else visit.at
        state = "Not playing" if at is None else f"Last here {ago(world.date() - at)}"
    turn.reply(
        "{tags}<player>{name}</>{title}{calling}. {state}.",
        tags=tags,
        name=world.roster[name.lower()],
        title=title,
        calling=calling and f", {calling}",
        state=state,
    )
