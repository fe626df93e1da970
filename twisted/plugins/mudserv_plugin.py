"""Makes `twistd mudserv` known. twistd imports every plugin, so this one imports little."""

from twisted.application.service import ServiceMaker

mudserv = ServiceMaker(
    "mudserv",
    "mudserv.app.service",
    "A MUD for telnet, browsers and Circle Intermud.",
    "mudserv",
)
