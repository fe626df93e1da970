"""Lets an owner stop the server from inside the game."""

from typing import Any

from mudserv.game.staff.ports import Power


class ReactorPower(Power):
    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor

    def shut_down(self) -> None:
        # As a signal does, which is harmless if the server is stopping already.
        self._reactor.sigTerm()
