"""Telnet, as MUD clients speak it."""

from mudserv.frontends.telnet.gmcp import gmcp_in, gmcp_out
from mudserv.frontends.telnet.protocol import TelnetFactory
from mudserv.frontends.telnet.shared import TelnetSettings

__all__ = ["TelnetFactory", "TelnetSettings", "gmcp_in", "gmcp_out"]
