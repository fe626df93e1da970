"""The network of muds: who is on it, its staff channel, and its upkeep."""

from operator import attrgetter
from typing import Final

from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import Data, Line, sentence
from mudserv.engine.world import STAFF, Refused, Rights
from mudserv.game.clients.listing import table
from mudserv.game.communication.channels import relay
from mudserv.game.networks import (
    REMOTE,
    Addressee,
    Intermud,
    MudStatus,
    Networks,
    Services,
    Visitor,
)
from mudserv.game.staff.sanctions import check_not_muted

command = commands_under("intermud")

_KINDS: Final = {1: "Circle", 2: "Merc", 3: "Envy"}
_ALONE: Final = "No other mud is linked with this one."


@command("mudlist", users=Rights.PLAYER | Rights.DRIVER)
def mudlist(turn: Turn) -> None:
    """List the muds that this one is linked with, and where to connect to each.

    Reach their players with <command>tell ann@somewhere</> and <command>who @somewhere</>.
    """
    muds = turn.world.port(Intermud).muds()
    if isinstance(turn.actor, Visitor):
        turn.actor.send(Data(muds))
        return
    *others, this = muds = [*turn.world.part(Networks).peers(), muds[-1]]
    width = 0 if turn.screen_reader else max(len(mud.name) for mud in muds)
    lines = [
        sentence(
            "<title>{name}</>  {address}<dim>{notes}</>",
            name=mud.name.ljust(width),
            address=_address(mud),
            notes=" (this mud)" if mud is this else _notes(mud),
        )
        for mud in _by_name(muds)
    ]
    turn.page(lines if others else [*lines, sentence(_ALONE)])


@command("mudinfo <mud:word>", users=Rights.PLAYER | Rights.DRIVER)
def mudinfo(turn: Turn, mud: str) -> None:
    """Show what another mud runs, and what it will answer."""
    _, found = turn.world.part(Networks).find(mud.removeprefix("@"))
    if isinstance(turn.actor, Visitor):
        turn.actor.send(Data(found))
        return
    offered = [str(service.name).lower() for service in Services if found.services & service]
    turn.reply(
        "<title>{name}</> is at {address}{notes}. It runs {kind}{driver}, with intermud "
        "{intermud}, and offers {services}.",
        name=found.name,
        address=_address(found),
        notes=_notes(found),
        kind=f"{_KINDS[found.kind]} " if found.kind in _KINDS else "",
        driver=found.driver_version,
        intermud=found.intermud_version,
        services=", ".join(offered) or "no services",
    )


@command("interfinger <whom:addressee>", aliases=("ifinger",), users=Rights.PLAYER)
def interfinger(turn: Turn, whom: Addressee) -> None:
    """Ask another mud about one of its players: <command>ifinger ann@somewhere</>."""
    if not whom.mud:
        raise Refused("Name a player and a mud, as in <command>ifinger ann@somewhere</>.")
    network, mud = turn.world.part(Networks).find(whom.mud)
    network.finger(turn.actor, whom)
    turn.reply("You ask {mud} about {name}.", mud=mud.name, name=whom.name)


@command("interlocate <name:word>", aliases=("ilocate",), users=Rights.PLAYER)
def interlocate(turn: Turn, name: str) -> None:
    """Ask every mud on Intermud-3 whether someone is playing there."""
    asked = [network.locate(turn.actor, name) for network in turn.world.part(Networks).all]
    if not any(asked):
        raise Refused("This mud is on no network that can be asked.")
    turn.reply("You ask after {name}. Only a mud that has them will answer.", name=name)


@command("interwiz <text:text>", aliases=("iwiz",), users=STAFF | REMOTE)
def interwiz(turn: Turn, text: str) -> None:
    """Talk with the staff of every linked mud. Begin with * for an emote.

    It is heard on <command>wiznet</>, though what you say there stays in this mud.
    """
    speaker = turn.actor.name
    if not turn.rights & Rights.PEER:
        check_not_muted(turn.world, turn.actor)
        network = turn.world.port(Intermud)
        network.wiz(turn.actor, text)
        speaker = f"{speaker}@{network.name}"
    emote = text.startswith("*") and len(text) > 1
    relay(turn.world, "wiznet", speaker, text[1:].lstrip() if emote else text, emote=emote)


@command("intermud [<action:word>] [<mud:word>]", users=Rights.ADMIN | Rights.OWNER | Rights.DRIVER)
def intermud(turn: Turn, action: str = "", mud: str = "") -> None:
    """Look after this mud's links with others.

    <command>intermud stats</> shows the traffic with each mud.<br>
    <command>intermud mute MUD</> stops, or starts again, hearing its players.<br>
    <command>intermud purge</> forgets every mud but those listed in the settings.<br>
    <command>intermud reget</> asks the bootmaster for its list.<br>
    <command>intermud debug</> starts or stops logging each message.
    """
    network = turn.world.port(Intermud)
    match action.lower(), mud:
        case "stats", "" if isinstance(turn.actor, Visitor):
            turn.actor.send(Data(network.muds()))
        case "stats", "":
            turn.page(_statistics(turn, _by_name(network.muds()[:-1])))
        case "mute", _ if mud:
            muted = network.toggle_mute(mud)
            turn.reply("{mud} is now muted." if muted else "{mud} is no longer muted.", mud=mud)
        case "purge", "":
            network.purge()
            turn.reply("The muds are forgotten. <command>intermud reget</> fetches them again.")
        case "reget", "":
            network.reget()
            turn.reply("The bootmaster has been asked for its list.")
        case "debug", "":
            logging = network.toggle_debug()
            turn.reply("Each message is now logged." if logging else "Messages are not logged.")
        case _:
            raise Refused("Try: <command>intermud stats|mute MUD|purge|reget|debug</>")


def _by_name(muds: list[MudStatus]) -> list[MudStatus]:
    return sorted(muds, key=lambda mud: mud.name.lower())


def _address(mud: MudStatus) -> str:
    return f"{mud.host} {mud.login_port if int(mud.login_port) else '(no logins)'}"


def _notes(mud: MudStatus) -> str:
    notes = {"keyed": mud.keyed, "muted": mud.muted, "silent": not mud.time_to_live}
    return "".join(f" ({note})" for note, applies in notes.items() if applies)


def _statistics(turn: Turn, muds: list[MudStatus]) -> list[Line]:
    headings = ("Mud", "Bytes in", "Bytes out", "Messages in", "Messages out", "TTL", "")
    traffic = attrgetter("bytes_in", "bytes_out", "messages_in", "messages_out", "time_to_live")
    rows = [(mud.name, *traffic(mud), _notes(mud).lstrip()) for mud in muds]
    return table(turn, headings, rows) or [sentence(_ALONE)]
