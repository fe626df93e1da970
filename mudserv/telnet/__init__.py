"""Telnet, as MUD clients speak it."""

from mudserv.telnet.factory import TelnetFactory, TelnetSettings
from mudserv.telnet.gmcp import gmcp_in, gmcp_out

__all__ = ["TelnetFactory", "TelnetSettings", "gmcp_in", "gmcp_out"]
