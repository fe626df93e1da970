"""Bounds on what outsiders can make this server do, say and log."""

from collections.abc import Callable

from mudserv.server.accounts.throttle import Throttle


class Rate(Throttle):
    def __init__(self, burst: int, per_second: float, clock: Callable[[], float]) -> None:
        super().__init__(burst, 1 / per_second, clock)

    def take(self, key: str = "", cost: int = 1) -> bool:
        """Returns False, and counts nothing, if the key is over its rate."""
        if self.count(key) + cost > self._most:
            return False
        for _ in range(cost):
            self.add(key)
        return True


def label(party: object) -> str:
    """An address as HOST:PORT, and anything else as it is."""
    return f"{party[0]}:{party[1]}" if isinstance(party, tuple) else str(party)
