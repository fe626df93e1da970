"""What intermud writes to the log."""

from collections.abc import Callable

from twisted.logger import Logger

from mudserv.server.rates import Throttle

_log = Logger(namespace="intermud")


class EventLog:
    """The log, held to a rate. What it leaves out is counted in the next line."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.debugging = False
        # Apart, so that a flood of refusals cannot hide who came and went.
        self._rates = {
            "news": Throttle(100, 1 / 10, clock),
            "refusals": Throttle(20, 1 / 60, clock),
            "traffic": Throttle(200, 10, clock),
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
