"""Keeps a client from spending the server's time on anything but commands."""

from mudserv.server.sessions.limits import Limits


class InputMeter:
    __slots__ = ("_at", "_debt", "_limits")

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._debt = self._at = 0.0

    def allows(self, cost: int, now: float) -> bool:
        """Count `cost`, in bytes, and return whether the client is still within its rate."""
        forgiven = abs(now - self._at) * self._limits.input_bytes_per_second
        self._debt, self._at = max(0.0, self._debt - forgiven) + cost, now
        return self._debt <= self._limits.input_burst
