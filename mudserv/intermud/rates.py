"""Bounds on what outsiders can make this server do, say and log."""

from collections.abc import Callable

from twisted.logger import Logger

from mudserv.session.throttle import Throttle

_log = Logger(namespace="intermud")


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


class Journal:
    """The log, held to a rate. What it leaves out is counted in the next line."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.debugging = False
        # Apart, so that a flood of refusals cannot hide who came and went.
        self._rates = {
            "news": Rate(100, 1 / 10, clock),
            "refusals": Rate(20, 1 / 60, clock),
            "traffic": Rate(200, 10, clock),
        }
        self._left_out = dict.fromkeys(self._rates, 0)

    def news(self, text: str) -> bool:
        """Returns whether it was logged."""
        return self._write("news", text)

    def refusal(self, source: object, reason: object) -> None:
        self._write("refusals", f"Refused a message from {label(source)}: {reason}")

    def traffic(self, way: str, party: object, message: object) -> None:
        if self.debugging:
            self._write("traffic", f"{way} {label(party)}: {message!r}")

    def _write(self, kind: str, text: str) -> bool:
        if not self._rates[kind].take():
            self._left_out[kind] += 1
            return False
        skipped, self._left_out[kind] = self._left_out[kind], 0
        note = f" ({skipped:,} earlier lines of {kind} were left out)" if skipped else ""
        _log.info("{text}{note}", text=text[:1200], note=note)
        return True


def label(party: object) -> str:
    """An address as HOST:PORT, and anything else as it is."""
    return f"{party[0]}:{party[1]}" if isinstance(party, tuple) else str(party)
