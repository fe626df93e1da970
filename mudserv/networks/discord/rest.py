"""Discord's HTTP API, within its rate limits."""

from collections import defaultdict
from contextlib import suppress
from typing import Any, Final, NamedTuple

import msgspec
from twisted.internet.task import deferLater
from twisted.web.http_headers import Headers

TIMEOUT: Final = 30
MAX_WAIT: Final = 3600

_AGENT: Final = "DiscordBot (mudserv, 1)"
_TOO_MANY: Final = 429
_EVERY_PATH: Final = ""


class Response(NamedTuple):
    status: int
    body: dict[str, Any]


class Rest:
    """Twisted's agent verifies certificates, with service-identity."""

    def __init__(self, reactor: Any, api: str, token: str) -> None:
        from treq.client import HTTPClient  # noqa: PLC0415
        from twisted.web.client import Agent  # noqa: PLC0415

        self._reactor = reactor
        self._api = api.rstrip("/")
        self._client = HTTPClient(Agent(reactor, connectTimeout=TIMEOUT))
        self._headers = Headers({"Authorization": [f"Bot {token}"], "User-Agent": [_AGENT]})
        self._not_before: dict[str, float] = defaultdict(float)

    async def request(self, method: str, path: str, **body: object) -> Response:
        """Waits out any rate limit. Raises if Discord cannot be reached."""
        payload: dict[str, Any] = {"json": body} if body else {}
        while True:
            due = max(self._not_before[path], self._not_before[_EVERY_PATH])
            await deferLater(self._reactor, max(0, due - self._reactor.seconds()))
            response = await self._client.request(
                method,
                self._api + path,
                headers=self._headers.copy(),
                allow_redirects=False,
                timeout=TIMEOUT,
                reactor=self._reactor,
                **payload,
            )
            content = await response.content().addTimeout(TIMEOUT, self._reactor)
            answer = Response(response.code, {})
            with suppress(msgspec.DecodeError):  # A proxy's error page is not JSON.
                answer.body.update(msgspec.json.decode(content, type=dict[str, Any]))
            self._note_limits(path, answer, response.headers)
            if answer.status != _TOO_MANY:
                return answer

    def _note_limits(self, path: str, answer: Response, headers: Any) -> None:
        def header(name: str) -> str | None:
            return str(found[0]) if (found := headers.getRawHeaders(name)) else None

        if answer.status == _TOO_MANY:
            wait = answer.body.get("retry_after") or header("Retry-After") or TIMEOUT
            path = _EVERY_PATH if answer.body.get("global") else path
        elif header("X-RateLimit-Remaining") == "0":
            wait = header("X-RateLimit-Reset-After") or TIMEOUT
        else:
            return
        self._not_before[path] = self._reactor.seconds() + min(float(wait), MAX_WAIT)
