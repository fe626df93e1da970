"""Answers the website's requests, from a cache where it can."""

from collections import Counter
from collections.abc import Callable
from hashlib import sha256
from http import HTTPStatus
from inspect import isawaitable
from pathlib import Path
from typing import Any, Final, NamedTuple

import msgspec
from twisted.internet.defer import Deferred
from twisted.logger import Logger
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET
from twisted.web.template import flattenString, tags

from mudserv.engine.text import Line, printable
from mudserv.engine.world import Player, Refused
from mudserv.engine.world.rulebook import Rulebook, declared_in
from mudserv.frontends.web.callers import Callers, headers_of
from mudserv.frontends.web.pages import POLICY, File, ReadOnly, files_in
from mudserv.frontends.web.site import facts as own_pages
from mudserv.frontends.web.site.declaration import Facts, Visit, WebPage
from mudserv.frontends.web.site.rendering import BUNDLED, PageTemplate
from mudserv.game.features import has
from mudserv.game.staff.bans import source_of
from mudserv.server.net.limiter import address_of
from mudserv.server.sessions.lobby import Lobby

CACHE_SECONDS: Final = 5
FRESH_PER_ADDRESS: Final = 25
FRESH_IN_ALL: Final = 100
"""Answers that are made while one cache lasts. It bounds the cache, and the time that they take."""
BYTES_PER_ANSWER: Final = 4096
"""A long answer counts as several."""

_MAX_WORDS: Final = 100
"""Characters of a path or a search."""
_POLICY: Final = POLICY.replace("form-action 'none'", "form-action 'self'")
_TROUBLES: Final = {
    HTTPStatus.NOT_FOUND: "There is no such page, or it is not public.",
    HTTPStatus.INTERNAL_SERVER_ERROR: "This page is out of order.",
    HTTPStatus.SERVICE_UNAVAILABLE: "This page cannot be shown just now.",
}
_TOO_MANY: Final = b"Too many pages are being asked for. Try again in a few seconds.\n"

_log = Logger()


class _Asked(NamedTuple):
    name: str
    as_json: bool
    segments: tuple[str, ...]
    query: str
    page: int


class _Answer(NamedTuple):
    status: HTTPStatus
    body: bytes
    kind: str = "text/plain; charset=utf-8"


class Website:
    """A file in `folder` replaces the template or style sheet of the same name."""

    def __init__(self, lobby: Lobby, callers: Callers, folder: Path | None) -> None:
        self._lobby, self._callers = lobby, callers
        self._world = world = lobby.scheduler.world
        declared = (*Rulebook(declared_in(own_pages)).all(WebPage), *world.rulebook.all(WebPage))
        self.pages = {each.name: each for each in declared if has(world, each.feature)}
        self.menu = {
            name: each.label for name, each in self.pages.items() if each.label and each.template
        }
        paths = {name: BUNDLED / f"{name}.html" for name in ("layout", "error")}
        paths |= {f"/{name}": each.template for name, each in self.pages.items() if each.template}
        own = {path.name: path for path in folder.glob("*.html")} if folder else {}
        self._templates = {
            key: PageTemplate(own.get(path.name, path)) for key, path in paths.items()
        }
        self.unused = sorted(own.keys() - {path.name for path in paths.values()})
        """Templates in the folder that no page has."""
        self._files = files_in(BUNDLED, "")
        self._files |= files_in(folder, "") if folder and folder.is_dir() else {}
        self._answers: dict[_Asked, Deferred[_Answer]] = {}
        self._made_for: Counter[str] = Counter()
        self._expires = 0.0

    def hang_on(self, root: Any) -> None:
        api: Any = Resource()
        site: Any = Resource()
        for name, page in self.pages.items():
            api.putChild(name.encode(), _Route(self, name, as_json=True))
            if page.template:
                root.putChild(name.encode(), _Route(self, name, as_json=False))
        for name, body in self._files.items():
            site.putChild(name.encode(), File(body, Path(name).suffix, sha256(body).hexdigest()))
        root.putChild(b"api", api)
        root.putChild(b"site", site)

    def answer(self, asked: _Asked, request: Any, then: Callable[[_Answer], None]) -> None:
        now = self._lobby.scheduler.reactor.seconds()
        if now >= self._expires:
            self._answers, self._made_for, self._expires = {}, Counter(), now + CACHE_SECONDS
        if asked not in self._answers:
            peer = address_of(request.channel.transport)
            source = source_of(self._callers.address(peer, headers_of(request)))
            made = self._made_for
            if made[source] >= FRESH_PER_ADDRESS or made.total() >= FRESH_IN_ALL:
                request.setHeader("Retry-After", str(CACHE_SECONDS))
                then(_Answer(HTTPStatus.TOO_MANY_REQUESTS, _TOO_MANY))
                return
            made[source] += 1
            self._answers[asked] = Deferred.fromCoroutine(self._make_for(source, asked))

        def share(answer: _Answer) -> _Answer:
            then(answer)
            return answer

        self._answers[asked].addCallback(share)

    async def _make_for(self, source: str, asked: _Asked) -> _Answer:
        answer = await self._make(asked)
        self._made_for[source] += len(answer.body) // BYTES_PER_ANSWER
        return answer

    async def _make(self, asked: _Asked) -> _Answer:
        status = HTTPStatus.NOT_FOUND
        path = "/".join(filter(None, asked.segments))
        visit = Visit(path, asked.query, asked.page, self._load_player)
        try:
            found = self.pages[asked.name].gather(self._world, visit) if asked.page else None
            if (facts := await found if isawaitable(found) else found) is not None:
                return await self._written(asked, HTTPStatus.OK, f"/{asked.name}", facts)
        except Refused:
            status = HTTPStatus.SERVICE_UNAVAILABLE
        except Exception:  # A plugin's page, or a home's template, must cost only itself.
            _log.failure("Cannot make the page /{name}", name=asked.name)
            status = HTTPStatus.INTERNAL_SERVER_ERROR
        try:
            trouble = {"heading": status.phrase, "error": _TROUBLES[status]}
            return await self._written(asked, status, "error", trouble)
        except Exception:
            _log.failure("Cannot make the error page")
            return _Answer(status, _TROUBLES[status].encode())

    async def _load_player(self, name: str) -> Player | None:
        if self._world.roster.id_of(name) is None:
            return None
        return await self._lobby.scheduler.store.load_player(name)

    async def _written(self, asked: _Asked, status: HTTPStatus, key: str, facts: Facts) -> _Answer:
        if asked.as_json:
            return _Answer(status, msgspec.json.encode(facts, enc_hook=_text), "application/json")
        root = "../" * len(asked.segments) or "./"
        menu = [
            {"page": name, "label": label, "current": "page" if name == asked.name else "false"}
            for name, label in self.menu.items()
        ]
        heading = self.menu.get(asked.name, asked.name.capitalize())
        facts = {"game": self._lobby.name, "menu": menu, "heading": heading, **facts}
        content = tags.transparent(self._templates[key].fill(facts, root))
        whole = self._templates["layout"].fill({**facts, "content": content}, root)
        body = b"<!doctype html>\n" + await flattenString(None, whole)
        return _Answer(status, body, "text/html; charset=utf-8")


def _text(value: object) -> str:
    if not isinstance(value, Line):
        raise TypeError(f"a page's fact cannot be a {type(value).__name__}")
    return str(value)


def _words(raw: bytes) -> str:
    return printable(raw.decode(errors="replace")[:_MAX_WORDS]).strip()


class _Route(ReadOnly):
    def __init__(self, website: Website, name: str, *, as_json: bool) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._website, self._name, self._as_json = website, name, as_json

    def render(self, request: Any) -> Any:
        request.setHeader("Content-Security-Policy", _POLICY)
        if self._as_json:
            request.setHeader("Access-Control-Allow-Origin", "*")
        return super().render(request)

    def read(self, request: Any) -> Any:
        query, page = (_words(request.args.get(name, [b""])[0]) for name in (b"q", b"page"))
        number = int(page or 1) if not page or (page.isdecimal() and len(page) < 6) else 0
        segments = tuple(map(_words, request.postpath[:_MAX_WORDS]))
        gone: list[object] = []
        request.notifyFinish().addErrback(gone.append)

        def send(answer: _Answer) -> None:
            if not gone:
                request.setResponseCode(answer.status)
                request.setHeader("Cache-Control", "no-cache")
                request.setHeader("Content-Type", answer.kind)
                request.setHeader("Content-Length", str(len(answer.body)))
                request.write(b"" if request.method == b"HEAD" else answer.body)
                request.finish()

        asked = _Asked(self._name, self._as_json, segments, query, number)
        self._website.answer(asked, request, send)
        return NOT_DONE_YET
