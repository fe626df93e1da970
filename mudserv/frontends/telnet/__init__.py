"""Telnet, as MUD clients speak it."""

from mudserv.frontends.telnet.factory import TelnetFactory, TelnetSettings
from mudserv.frontends.telnet.gmcp import gmcp_in, gmcp_out

__all__ = ["TelnetFactory", "TelnetSettings", "gmcp_in", "gmcp_out"]
