"""The one way in, for the twistd plugin and for `mudserv.tac`."""

from functools import partial

from twisted.application.service import IService
from twisted.internet import reactor

from mudserv.app.home import Home
from mudserv.app.opening import open_home
from mudserv.app.options import Options
from mudserv.app.problem import Problem
from mudserv.app.process import loading, stop_on_signals
from mudserv.app.restart.arrival import noting_faults, or_afresh, rehearse, take_over
from mudserv.app.restart.heritage import Heritage
from mudserv.app.server import Server
from mudserv.net.polling import streamline

__all__ = ["Options", "makeService", "make_service"]


def make_service(options: Options) -> IService:
    """Exits with one line if the server cannot start."""
    home = Home(options["home"])
    try:
        heritage = Heritage.received()
        with or_afresh(heritage), loading(), home.database_problems(), noting_faults() as faults:
            opening = open_home(home, options, heritage)
            if heritage.rehearsal:
                rehearse(partial(Server, reactor, opening, heritage), heritage.known_faults)
            server = Server(reactor, opening, heritage)
            take_over(server, heritage)
            opening.commit()
            opening.database.close()
            server.game.hub.start(restarted=heritage.parcel is not None)
            server.network.intermud.start()
        server.faults_at_start = frozenset(faults)
        heritage.close()
    except (Problem, OSError) as problem:
        raise SystemExit(f"mudserv: {problem}") from None
    stop_on_signals(reactor)
    streamline(reactor, server.game.hub)
    server.announce()
    return server


makeService = make_service
"""The name that twistd looks for."""
