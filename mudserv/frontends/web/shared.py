"""What all browsers' sockets share."""

from mudserv.engine.text import Data, Layout
from mudserv.frontends.web.outgoing import Hello
from mudserv.frontends.web.settings import WebSettings
from mudserv.frontends.web.vocabulary import Vocabulary
from mudserv.game.communication.notices import notice
from mudserv.server.net.limiter import ConnectionLimiter


class Shared:
    def __init__(self, limiter: ConnectionLimiter, settings: WebSettings, version: str) -> None:
        """`version` is that of the page."""
        self.limiter = limiter
        self.settings = settings
        self._version = version
        self.vocabulary = Vocabulary(limiter.lobby.scheduler.world.rulebook)
        self.table = Data(self.vocabulary.opcodes)

    def hello(self) -> Hello:
        world = self.limiter.lobby.scheduler.world
        title = self.limiter.lobby.name.casefold()  # The page has that in large letters already.
        greeting = [
            line
            for line in notice(world, "greeting")
            if line.layout != Layout.ART and str(line).casefold() != title
        ]
        return Hello(self._version, self.limiter.limits.line_length, greeting)
