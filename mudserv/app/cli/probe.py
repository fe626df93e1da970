"""Check a running MUD as a client would, and print its MSSP.

With --tls, its certificate must be trusted, current and made out to HOST.
"""

import argparse
import socket
import ssl
import time
from typing import Final

from mudserv.app.problem import OperatorError
from mudserv.engine.text import printable
from mudserv.frontends.telnet import codes, msdp
from mudserv.frontends.telnet.parser import OptionRequest, Parser, Subnegotiation, TypedLine

_MAX_LINE: Final = 4096
_REFUSALS: Final = {codes.WILL: codes.DONT, codes.DO: codes.WONT}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("address", metavar="HOST:PORT")
    parser.add_argument("--tls", action="store_true", help="connect with TLS")
    parser.add_argument("--ca", metavar="FILE", help="trust these PEM certificates; implies --tls")
    parser.add_argument("--timeout", metavar="SECONDS", type=float, default=10.0)


def run(arguments: argparse.Namespace) -> None:
    host, _, port = arguments.address.rpartition(":")
    if not host or not port.isdecimal() or not 0 < int(port) < 65536:
        raise OperatorError(f"{arguments.address!r} is not HOST:PORT")
    if not 0 < arguments.timeout < 3600:
        raise OperatorError("--timeout must lie between 0 and 3600 seconds")
    host = host.strip("[]")
    context = _trusting(arguments.ca) if arguments.tls or arguments.ca else None
    deadline = time.monotonic() + arguments.timeout
    try:
        plain = socket.create_connection((host, int(port)), arguments.timeout)
        with plain, _secured(plain, context, host) if context else plain as connection:
            status = _status(connection, deadline)
    except ssl.SSLCertVerificationError as error:
        raise OperatorError(
            f"{arguments.address} is not verified: {error.verify_message}"
        ) from None
    except ssl.SSLError as error:
        raise OperatorError(f"{arguments.address} does not speak TLS: {error.reason}") from None
    except TimeoutError:
        raise OperatorError(
            f"{arguments.address} sent no MSSP in {arguments.timeout:g} s"
        ) from None
    except (OSError, UnicodeError) as error:
        raise OperatorError(f"{arguments.address}: {error}") from None
    for name, values in msdp.pairs(status):
        print(printable(f"{name}: {', '.join(values)}"))


def _trusting(authorities: str | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=authorities)
    except OSError as error:
        raise OperatorError(f"no certificates can be read from {authorities}: {error}") from None


def _secured(plain: socket.socket, context: ssl.SSLContext, host: str) -> ssl.SSLSocket:
    connection = context.wrap_socket(plain, server_hostname=host)
    expiry = (connection.getpeercert() or {})["notAfter"]
    print(f"{connection.version()}, verified as {host}, certificate good until {expiry}")
    return connection


def _status(connection: socket.socket, deadline: float) -> bytes:
    parser = Parser(_MAX_LINE)
    last_words = b""
    while (left := deadline - time.monotonic()) > 0:
        connection.settimeout(left)
        data = connection.recv(4096)
        if not data:
            said = printable(last_words.decode(errors="replace")) or "nothing"
            raise OperatorError(f"the server closed the connection, having said: {said}")
        for event in parser.feed(data):
            match event:
                case Subnegotiation(codes.MSSP, payload):
                    return payload
                case OptionRequest(codes.WILL, codes.MSSP):
                    connection.sendall(bytes([codes.IAC, codes.DO, codes.MSSP]))
                case OptionRequest(verb, option) if verb in _REFUSALS:
                    connection.sendall(bytes([codes.IAC, _REFUSALS[verb], option]))
                case TypedLine(line) if line:
                    last_words = line
    raise TimeoutError
