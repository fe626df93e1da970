"""What the server offers and asks for, and what it does when an option is turned on or off."""

from typing import Final

from mudserv.frontends.telnet import codes, gmcp_requests, links, msdp
from mudserv.frontends.telnet.link import Link
from mudserv.frontends.telnet.negotiation import OURS, THEIRS, Negotiation, side_of
from mudserv.frontends.telnet.terminal import ASK_TYPE, Terminal
from mudserv.server.sessions.lobby import lobby_of

# SGA is granted but not offered: it would cost terminal clients their line editing.
_OFFERED: Final = (
    codes.EOR,
    codes.CHARSET,
    codes.GMCP,
    codes.MSDP,
    codes.MSSP,
    codes.MCCP2,
    codes.MXP,
)
_ASKED: Final = (codes.TTYPE, codes.NAWS, codes.NEW_ENVIRON)
_ACCEPTABLE: Final = {
    OURS: frozenset({*_OFFERED, codes.SGA}),
    THEIRS: frozenset({*_ASKED, codes.SGA, codes.CHARSET}),
}
_ABOUT_THE_TERMINAL: Final = {
    codes.NAWS: Terminal.on_window_size,
    codes.TTYPE: Terminal.on_type,
    codes.NEW_ENVIRON: Terminal.on_variables,
    codes.CHARSET: Terminal.on_charset,
}


def opening(negotiation: Negotiation) -> bytes:
    requests = [negotiation.ask(THEIRS, option) for option in _ASKED]
    return b"".join(requests + [negotiation.ask(OURS, option) for option in _OFFERED])


def on_request(link: Link, verb: int, option: int) -> None:
    negotiation, side = link.negotiation, side_of(verb)
    link.terminal.speaks_telnet = True
    was_on = negotiation.is_on(side, option)
    link.write(negotiation.receive(verb, option, acceptable=option in _ACCEPTABLE[side]))
    if negotiation.is_on(side, option) != was_on:
        if was_on:
            _stop(link, side, option)
        else:
            _start(link, side, option)
    link.write(_ask_variables(link))


def on_subnegotiation(link: Link, option: int, payload: bytes) -> None:
    if option in _ABOUT_THE_TERMINAL:
        link.write(_ABOUT_THE_TERMINAL[option](link.terminal, payload) + _ask_variables(link))
    elif option == codes.GMCP and link.negotiation.is_on(OURS, option):
        gmcp_requests.on_message(link, payload)
    elif option == codes.MSDP and link.negotiation.is_on(OURS, option):
        if link.reporter is None:
            link.reporter = msdp.Reporter({"SERVER_ID": lobby_of(link.session).name})
            link.watch_state(afresh=msdp.VIEWS)
        offered = link.session.scheduler.world.part(msdp.variable_names)
        link.write(link.reporter.on_request(payload, offered))


def _start(link: Link, side: int, option: int) -> None:
    if side == THEIRS:
        link.write(ASK_TYPE if option == codes.TTYPE else b"")
    elif option == codes.CHARSET:
        link.write(link.terminal.ask_charset())
    elif option == codes.MSSP:
        link.write(link.shared.status.report())
    elif option == codes.MCCP2:
        link.start_compressing()
    elif option == codes.MXP:
        link.write(links.START_MXP)
        link.refit()
    elif option == codes.GMCP:
        link.gmcp_names = link.shared.every_gmcp_name
        link.refit()
        link.watch_state()


def _stop(link: Link, side: int, option: int) -> None:
    if side == THEIRS:
        return
    if option == codes.MCCP2:
        link.stop_compressing()
    elif option == codes.GMCP:
        link.gmcp_names = ()
    elif option == codes.MSDP:
        link.reporter = None
    link.refit()
    link.watch_state()


def _ask_variables(link: Link) -> bytes:
    """Waits for the terminal's type, if that is coming: Windows telnet must not be asked."""
    negotiation, terminal = link.negotiation, link.terminal
    type_is_coming = negotiation.is_on(THEIRS, codes.TTYPE) and not terminal.types
    if negotiation.is_on(THEIRS, codes.NEW_ENVIRON) and not type_is_coming:
        return terminal.ask_variables()
    return b""
