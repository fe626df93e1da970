"""Brings the server's troubles to the log and to staff, including those who come in later."""

from functools import partial

from twisted.logger import Logger
from twisted.python.failure import Failure

from mudserv.engine.world import STAFF
from mudserv.game.networks import Networks
from mudserv.game.staff.on_duty import staff_present
from mudserv.server.sessions.lobby import Lobby


class Faults:
    """Takes the exceptions of turns, each of which costs only its own turn."""

    _log = Logger()

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, fault: Exception) -> None:
        self.count += 1
        # One that was never raised is a report, such as that of a plugin's mistake.
        words = "A turn failed" if fault.__traceback__ else "{fault}"
        self._log.failure(words, Failure(fault), fault=fault)


class Alerts:
    _log = Logger()

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._standing: dict[str, str | None] = {}

    def warn(self, words: str) -> None:
        self._log.error("{words}", words=words)
        self._tell_staff(words)

    def sound(self, subject: str, words: str) -> None:
        """A warning that stands until `clear`."""
        if subject not in self._standing:
            self._lobby.concerns.append(partial(self._standing.get, subject))
        if self._standing.get(subject) != words:
            self._standing[subject] = words
            self.warn(words)

    def clear(self, subject: str, words: str) -> None:
        if self._standing.get(subject):
            self._standing[subject] = None
            self._log.info("{words}", words=words)
            self._tell_staff(words)

    def review_saving(self) -> None:
        if failure := self._lobby.scheduler.world.tracker.failure:
            self.sound("saving", f"The game cannot save ({failure}), so nothing may change hands.")
        else:
            self.clear("saving", "The game can save again.")

    def _tell_staff(self, words: str) -> None:
        scheduler = self._lobby.scheduler
        for player in staff_present(scheduler.world):
            if player.rights & STAFF:
                player.tell("<warning>{words}</>", words=words)
        scheduler.world.part(Networks).alert(words)
        scheduler.flush_soon()
