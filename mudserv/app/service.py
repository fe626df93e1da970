"""The one way in, for the twistd plugin and for `mudserv.tac`."""

from mudserv.app.startup.process import loading

with loading():
    # First, and not at the end of a long chain of imports, where Python would map and unmap a
    # block of its stack for every other call.
    import mudserv.engine.world  # noqa: F401

    # isort: split
    from twisted.application.service import IService
    from twisted.internet import reactor

    from mudserv.app.home import home_named
    from mudserv.app.problem import OperatorError
    from mudserv.app.restart.environment import RestartEnvironment
    from mudserv.app.restart.stand_in import relieve_stand_in
    from mudserv.app.restart.takeover import noting_faults, or_afresh, rehearse, take_over
    from mudserv.app.startup.clock import use_steady_clock
    from mudserv.app.startup.home_checks import open_home
    from mudserv.app.startup.options import Options
    from mudserv.app.startup.process import stop_on_signals
    from mudserv.app.startup.server import Server
    from mudserv.server.net.polling import patch_epoll_reactor
    from mudserv.server.protocols import CannotServe

__all__ = ["Options", "makeService", "make_service"]


def make_service(options: Options) -> IService:
    """Exits with one line if the server cannot start."""
    try:
        home = home_named(options["home"])
        environment = RestartEnvironment.received()
        use_steady_clock(reactor, environment.clock_offset)
        with or_afresh(environment), loading(), home.database_problems(), noting_faults() as faults:
            try:
                opening = open_home(home, options, environment)
            finally:
                moved = relieve_stand_in(environment)
            server = Server(reactor, opening, environment)
            if environment.rehearsal:
                rehearse(server, environment, faults)
            take_over(server, environment, moved)
            opening.commit()
            opening.database.close()
        server.faults_at_start = frozenset(faults)
        environment.close()
    except (OperatorError, CannotServe, OSError) as problem:
        raise SystemExit(f"mudserv: {problem}") from None
    except KeyboardInterrupt:
        raise SystemExit("mudserv: interrupted before it was ready") from None
    stop_on_signals(reactor)
    patch_epoll_reactor(reactor, server.game.scheduler)
    server.announce()
    return server


makeService = make_service
"""The name that twistd looks for."""
