"""The GMCP messages that a client sends."""

from functools import partial
from typing import Final

import msgspec

from mudserv.frontends.telnet import gmcp, gmcp_answers, packages
from mudserv.frontends.telnet.link import Link
from mudserv.game.display import views
from mudserv.server.sessions.lobby import lobby_of

_MAX_MODULES: Final = 200
_OFFER_LOGIN: Final = gmcp.message("Char.Login.Default", {"type": ["password-credentials"]})


class _Credentials(msgspec.Struct):
    """Both are empty when the client has none saved."""

    account: str = ""
    password: str = ""


def on_message(link: Link, payload: bytes) -> None:
    """One that is unknown, or has the wrong shape, is ignored."""
    name, *rest = payload.split(None, 1) or [b""]
    try:
        _handle(link, name.decode().lower(), b"".join(rest) or b"null")
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return


def _handle(link: Link, name: str, json: bytes) -> None:
    session = link.session
    if name == "core.ping":
        link.write(gmcp.message("Core.Ping"))
    elif name in ("core.supports.set", "core.supports.add", "core.supports.remove"):
        modules = msgspec.json.decode(json, type=list[str])[:_MAX_MODULES]
        _change_support(link, name.rpartition(".")[2], modules)
    elif name == "char.login.credentials":
        given = msgspec.json.decode(json, type=_Credentials)
        if given.account and given.password:
            # An account may be written "account:character".
            lobby_of(session).log_in(session, given.account.rpartition(":")[2], given.password)
    elif name == "char.items.inv":
        if session.ready(session.scheduler.world.clock()):
            link.watch_state(afresh=[views.belongings])
    elif (declared := link.shared.incoming.get(name)) and session.player and session.playing:
        body = msgspec.json.decode(json, type=declared.shape)
        scheduler, player = session.scheduler, session.player
        if session.ready(scheduler.world.clock()) and player.rights:  # A frozen player has none.
            scheduler.run_for(player, partial(declared.handler, scheduler.world, player, body))
    elif (answer := gmcp_answers.ANSWERS.get(name)) and session.player and session.playing:
        world = session.scheduler.world
        if session.ready(world.clock()):
            link.write(answer(world, session.player, json))


def _change_support(link: Link, change: str, modules: list[str]) -> None:
    """Until a client says what it supports, it is sent everything."""
    if change == "add" and link.gmcp_names == link.shared.every_gmcp_name:
        change = "set"  # It has said nothing yet: any list that it gives ends in `Core.Goodbye`.
    outgoing = link.shared.outgoing
    named = {each.name for each in gmcp.covered(outgoing, modules)}
    before = {each.name for each in link.profile.format.packages}
    wanted = {"set": named, "add": before | named, "remove": before - named}[change]
    link.gmcp_names = (*sorted(wanted - {packages.goodbye.name}), packages.goodbye.name)
    link.refit()
    link.watch_state()
    offers_login = any(module.lower().startswith("char.login") for module in modules)
    if offers_login and change != "remove" and link.session.player is None:
        link.write(_OFFER_LOGIN)
