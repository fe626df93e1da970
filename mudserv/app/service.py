"""The one way in, for the twistd plugin and for `mudserv.tac`."""

from twisted.application.service import IService
from twisted.internet import reactor

from mudserv.app.home import Home
from mudserv.app.opening import open_home
from mudserv.app.options import Options
from mudserv.app.problem import Problem
from mudserv.app.process import loading, stop_on_signals
from mudserv.app.server import Server
from mudserv.net.polling import streamline

__all__ = ["Options", "makeService", "make_service"]


def make_service(options: Options) -> IService:
    """Exits with one line if the server cannot start."""
    home = Home(options["home"])
    try:
        with loading(), home.database_problems():
            opening = open_home(home, options)
            server = Server(reactor, opening)
            opening.commit()
            opening.database.close()
            server.game.hub.start()
    except (Problem, OSError) as problem:
        raise SystemExit(f"mudserv: {problem}") from None
    stop_on_signals(reactor)
    streamline(reactor)
    server.announce()
    return server


makeService = make_service
"""The name that twistd looks for."""
