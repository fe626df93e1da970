"""How long to wait before calling an outside service again."""

from typing import Final

from twisted.application.internet import backoffPolicy

_POLICY: Final = backoffPolicy(initialDelay=1, maxDelay=600, factor=2)


class Backoff:
    """A retry policy for `ClientService` that grows until `reset`.

    Twisted's own count starts afresh at each TCP connection, so a service that accepts one and
    then turns us away would be called every second.
    """

    def __init__(self) -> None:
        self._failures = 0

    def __call__(self, _attempt: int = 0) -> float:
        self._failures += 1
        return float(_POLICY(self._failures - 1))

    def reset(self) -> None:
        self._failures = 0
