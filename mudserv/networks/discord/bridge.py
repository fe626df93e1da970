"""The bridge to Discord: it checks the set-up, keeps the gateway connected, and passes lines on."""

from dataclasses import astuple
from typing import Any, Final

from service_identity import VerificationError
from twisted.application.internet import ClientService
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import HostnameEndpoint, wrapClientTLS
from twisted.internet.interfaces import IProtocol, IProtocolFactory, IStreamClientEndpoint
from twisted.internet.protocol import Factory
from twisted.internet.ssl import optionsForClientTLS
from twisted.python.failure import Failure
from websockets.uri import parse_uri
from zope.interface import implementer

from mudserv.engine.text import printable
from mudserv.engine.world import Character
from mudserv.game.networks import Networks
from mudserv.networks.backoff import Backoff
from mudserv.networks.discord.gateway import GatewayProtocol, GatewaySession
from mudserv.networks.discord.inbound import Inbound
from mudserv.networks.discord.posting import Poster, PosterState, escaped
from mudserv.networks.discord.rest import Rest
from mudserv.networks.discord.settings import DiscordSettings, is_safe
from mudserv.server.net.handover import Handover
from mudserv.server.protocols import INetwork, ServiceContext, check_channels
from mudserv.server.rates import LeakyBucket

_WRONG_TOKEN: Final = "the token is wrong: reset it on the Bot page of the Developer Portal"
_FATAL: Final = {
    4004: _WRONG_TOKEN,
    4010: "the gateway refused the shard",
    4011: "the bot is in too many servers",
    4012: "the gateway no longer speaks this version: upgrade mudserv",
    4013: "the gateway no longer knows these intents: upgrade mudserv",
    4014: "turn on Message Content Intent, on the Bot page of the Developer Portal",
}
_REFUSALS: Final = {
    403: "the bot needs View Channel and Send Messages in the channel {channel}",
    404: "there is no channel {channel}",
}
_UNAUTHORIZED: Final = 401
_DAY: Final = 24 * 3600

SavedState = tuple[tuple[Any, ...], dict[str, PosterState]]


@implementer(INetwork, IStreamClientEndpoint)
class DiscordService(ClientService):
    """It is its own endpoint, since each connection begins by asking where the gateway is."""

    muds = None

    def __init__(self, context: ServiceContext, settings: DiscordSettings) -> None:
        reactor = self._reactor = context.reactor
        self._warn = context.warn
        self._scheduler = context.lobby.scheduler
        world = self._scheduler.world
        check_channels(world, "discord", settings.channels)
        self._token = settings.read_token(context.home)
        self._channels = {ours: str(theirs) for ours, theirs in settings.channels.items()}
        self._alerts = str(settings.alerts)
        self._rest = Rest(reactor, settings.api, self._token)
        self._posters = {
            channel: Poster(reactor, self._rest, channel, self._refused)
            for channel in filter(None, (*self._channels.values(), self._alerts))
        }
        self._inbound = Inbound(world, self._channels, self._post)
        self._session = GatewaySession()
        self._state = "not connected"
        self._problems: set[str] = set()
        self._backoff = Backoff()
        # Discord resets the token of a bot that identifies 1,000 times in a day.
        self._new_sessions = LeakyBucket(20, 500 / _DAY)
        world.part(Networks).bridges.append(self._broadcast)
        world.part(Networks).alarms.append(self._alert)
        factory = Factory.forProtocol(self._gateway)
        factory.noisy = False
        super().__init__(self, factory, self._backoff, reactor)

    def status(self) -> list[tuple[str, str]]:
        waiting = sum(len(poster.waiting) for poster in self._posters.values())
        notes = [self._state, *sorted(self._problems), *[f"{waiting} lines wait"] * bool(waiting)]
        return [("discord", "; ".join(notes))]

    def save_state(self, handover: Handover) -> SavedState:
        posts = {channel: poster.save_state() for channel, poster in self._posters.items()}
        return astuple(self._session), posts

    def restore_state(self, state: SavedState) -> None:
        self._session = GatewaySession(*state[0])
        for channel in self._posters.keys() & state[1].keys():
            self._posters[channel].restore_state(state[1][channel])

    def startService(self) -> None:
        super().startService()
        for poster in self._posters.values():
            poster.start()

    def stopService(self) -> Deferred[None]:
        for poster in self._posters.values():
            poster.stop()
        return super().stopService()

    # Connecting

    def connect(self, protocolFactory: IProtocolFactory) -> Deferred[IProtocol]:
        return Deferred.fromCoroutine(self._connect(protocolFactory)).addErrback(self._unreachable)

    async def _connect(self, factory: IProtocolFactory) -> IProtocol:
        # A place to resume at is tried once, in case it is the place that has failed.
        url, self._session.url = self._session.url or await self._check(), ""
        if not is_safe(url):
            raise ConnectionError("the gateway's address is not secure")
        if not self._session.id and not self._new_sessions.take(self._reactor.seconds()):
            raise ConnectionError("too many sessions have ended today")
        uri = self._uri = parse_uri(f"{url.rstrip('/')}/?v=10&encoding=json")
        endpoint: IStreamClientEndpoint = HostnameEndpoint(self._reactor, uri.host, uri.port)
        if uri.secure:
            endpoint = wrapClientTLS(optionsForClientTLS(uri.host), endpoint)
        self._url = url
        return await endpoint.connect(factory)

    async def _check(self) -> str:
        """Tries the token and each channel, and returns the gateway's address."""
        answer = await self._rest.request("GET", "/gateway/bot")
        if answer.status == _UNAUTHORIZED:
            self._give_up(_WRONG_TOKEN)
        if "url" not in answer.body:
            raise ConnectionError(f"HTTP {answer.status}")
        for channel in self._posters:
            if (status := (await self._rest.request("GET", f"/channels/{channel}")).status) >= 400:
                self._refused(channel, status)
        return str(answer.body["url"])

    def _gateway(self) -> GatewayProtocol:
        return GatewayProtocol(
            self._reactor, self._uri, self._token, self._session, self._on_event, self._on_close
        )

    def _unreachable(self, failure: Failure) -> Failure:
        if self.running:
            cause = getattr(failure.value, "reasons", [failure])[0].value
            why = str(cause) or type(cause).__name__
            if isinstance(cause, VerificationError):
                why = "its certificate is made out to another name"
            self._state = f"not connected ({printable(why)[:200]})"
        return failure

    def _on_event(self, kind: str, data: Any) -> None:
        if kind in ("READY", "RESUMED"):
            self._state = "connected"
            self._session.url = self._session.url or self._url
            self._backoff.reset()
        elif kind == "MESSAGE_CREATE":
            self._scheduler.run(self._inbound.receive, data)

    def _on_close(self, code: int | None, reason: Failure) -> None:
        if code in _FATAL:
            self._give_up(_FATAL[code])
        else:
            self._unreachable(reason)

    def _refused(self, channel: str, status: int) -> None:
        if status == _UNAUTHORIZED:
            self._give_up(_WRONG_TOKEN)
        else:
            words = _REFUSALS.get(status, "the channel {channel} answers with HTTP {status}")
            self._complain(words.format(channel=channel, status=status))

    def _give_up(self, why: str) -> None:
        """Trying again could only get this address banned."""
        self._state = "stopped until the next restart"
        self._complain(why)
        if self.running:
            self._reactor.callLater(0, self.stopService)
            self.running = False

    def _complain(self, problem: str) -> None:
        if problem not in self._problems:
            self._problems.add(problem)
            self._warn(f"Discord: {problem}.")

    # Lines

    def _broadcast(self, speaker: Character, name: str, channel: str, text: str) -> None:
        if channel in self._channels:
            self._post(self._channels[channel], f"**{escaped(name[:40])}**: {escaped(text)}")

    def _alert(self, words: str) -> None:
        if self._alerts:
            self._post(self._alerts, escaped(printable(words)))

    def _post(self, channel: str, line: str) -> None:
        self._posters[channel].add(line)
