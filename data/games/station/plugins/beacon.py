"""The end of the story: each hand calls in one ship."""

from typing import ClassVar

from mudserv import api

MASTHEAD, OPERATIONS = 130, 103
EXCITER = 117
BOUNTY = 500

SHIPS = ("Patient Margin", "Late Apology", "Second Opinion", "Long Way Round", "Mind the Step")
ENDING = (
    "You seat the exciter, turn it a quarter, and lean on the key. The mast hums up through your "
    "boots and into your teeth.",
    "For a long time that is all. Then one of the stars, no different from the others, grows a "
    "thin blue thread. It is an engine, pointing the right way.",
    '"Longwave, this is the {ship}," says somebody who has just been woken. "We have your tone, '
    'and we are braking. We were starting to think that nobody was home."',
    "The Chief reels you in by your line, all the way to Operations, and says that it will do. "
    "She has already written your name on the wall.",
    "<title>You have called in your ship, and that is the end of the story.</> The bounty is "
    "{bounty} credits. Stay if you like: other hands have ships to call, and could use you.",
)


class Logbook(api.Facet):
    key: ClassVar[str] = "beacon.logbook"

    ship: str = ""


@api.command("transmit", users=api.Rights.PLAYER, in_fight=False)
def transmit(turn: api.Turn) -> None:
    """Fit an exciter at the top of the mast, and call in your ship."""
    world, player = turn.world, turn.player
    logbook = player.facet(Logbook)
    if logbook.ship:
        raise api.Refused(
            "The {ship} has your tone. The next is somebody else's.", ship=logbook.ship
        )
    if player.room.id != MASTHEAD:
        raise api.Refused("The beacon is keyed by hand, at the top of the mast.")
    exciter = next((item for item in player.items if item.proto.id == EXCITER), None)
    if exciter is None:
        raise api.Refused("The key clicks on an empty socket. It needs an exciter.")
    world.destroy(exciter)
    logbook.ship = ship = SHIPS[player.id % len(SHIPS)]
    world.pay(BOUNTY, payer=None, payee=player)
    world.changed(player, api.topics.STATUS)
    api.transport(world, player, world.rooms[OPERATIONS])
    for paragraph in ENDING:
        player.tell("")
        player.tell(paragraph, ship=ship, bounty=BOUNTY)
    for other in world.players.values():
        if other is not player:
            words = "<good>The deck hums. {name} has called in the {ship}.</>"
            other.tell(words, name=player.name, ship=ship)


@api.moment_actions
def offer_the_key(turn: api.Turn):
    if turn.actor.room.id == MASTHEAD:
        yield api.Action("Transmit", "to your ship", "transmit")


@api.sheet_entry("ship", "Called in")
def ship_called(world: api.World, player: api.Player) -> str | None:
    return player.facet(Logbook).ship or None


@api.name_tag
def trade(world: api.World, player: api.Player) -> str:
    return api.answers_of(player).get("trade", "")
