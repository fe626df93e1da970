"""Comm, the binary format that browsers speak: fields, and the opcodes that introduce them."""

from mudserv.comm.codec import CommError, In, Out
from mudserv.comm.opcodes import UNKNOWN, Opcodes

__all__ = ["UNKNOWN", "CommError", "In", "Opcodes", "Out"]
