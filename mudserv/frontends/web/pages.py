"""The page and its files, read and compressed once. No request ever touches the disk."""

import gzip
import html
import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from string import Template
from typing import Any, Final

from twisted.web.resource import Resource
from twisted.web.server import Request

from mudserv.engine.content.vocabulary import Terms
from mudserv.game.display.browser import BrowserModule

STATIC: Final = Path(__file__).parent / "static"

_MANIFEST: Final = "manifest.webmanifest"
_TYPES: Final = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".webmanifest": "application/manifest+json",
}
POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "manifest-src 'self'; require-trusted-types-for 'script'"
)
SAFEGUARDS: Final = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
}


def refusal(request: Request, status: HTTPStatus, reason: str) -> bytes:
    request.setResponseCode(status)
    request.setHeader("Content-Type", "text/plain; charset=utf-8")
    return f"{reason}\n".encode()


class Pages(Resource):
    """The root of the site. A path that no child takes is looked for among the page's files."""

    def __init__(
        self, name: str, modules: Iterable[BrowserModule], terms: Terms, menu: Mapping[str, str]
    ) -> None:
        """`menu` has the label of each page of the website that this one links to."""
        super().__init__()  # type: ignore[no-untyped-call]
        files = files_in(STATIC, "")
        scripts = [path for path in files if path.endswith(".js")]
        plugins = []
        for module in modules:
            folder = f"plugins/{module.name}/"
            files |= files_in(module.script.parent, folder)
            plugins.append(folder + module.script.name)
        scripts += plugins
        page = (STATIC / "index.html").read_text(encoding="utf-8")
        bearings = json.dumps({way: entry.bearing for way, entry in terms.directions.items()})
        links = [f'<a href="{path}">{html.escape(label)}</a>' for path, label in menu.items()]
        site = f'<nav class="site" aria-label="Site">{"".join(links)}</nav>' if links else ""
        everything = [*map(str.encode, (name, bearings, page, site)), *files.values()]
        self.version = sha256(b"".join(everything)).hexdigest()[:16]
        if manifest := files.get(_MANIFEST):
            files[_MANIFEST] = manifest.replace(b"$name", json.dumps(name)[1:-1].encode())
        filled = Template(page).substitute(
            name=html.escape(name),
            version=self.version,
            site=site,
            bearings=html.escape(bearings),
            plugins=html.escape(" ".join(plugins)),
            preloads="".join(f'<link rel="modulepreload" href="{path}">' for path in scripts),
        )
        self._files = {
            f"/{path}".encode(): File(body, Path(path).suffix or ".html", self.version)
            for path, body in (files | {"": filled.encode()}).items()
        }

    def getChild(self, path: bytes, request: Any) -> Resource:
        return self._files.get(request.path) or _Missing()  # type: ignore[no-untyped-call]


class _Missing(Resource):
    isLeaf = True

    def render(self, request: Request) -> bytes:
        return refusal(request, HTTPStatus.NOT_FOUND, "There is no such page.")


class ReadOnly(Resource):
    isLeaf = True

    def render(self, request: Any) -> Any:
        if request.method in (b"GET", b"HEAD"):
            return self.read(request)
        request.setHeader("Allow", "GET, HEAD, OPTIONS")
        if request.method == b"OPTIONS":  # This is how haproxy checks a server.
            request.setResponseCode(HTTPStatus.OK)
            return b""
        return refusal(request, HTTPStatus.METHOD_NOT_ALLOWED, "Pages are only read.")

    def read(self, request: Any) -> Any:
        raise NotImplementedError


class File(ReadOnly):
    def __init__(self, body: bytes, suffix: str, version: str) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._body = body
        self._type = _TYPES[suffix]
        self._version = version

    @cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self._body, mtime=0)

    def read(self, request: Any) -> bytes:
        request.setHeader("Cache-Control", "no-cache")
        request.setHeader("Content-Type", self._type)
        request.setHeader("Vary", "Accept-Encoding")
        if request.setETag(f'W/"{self._version}"'.encode()):
            return b""
        body = self._body
        if b"gzip" in (request.getHeader(b"Accept-Encoding") or b""):
            request.setHeader("Content-Encoding", "gzip")
            body = self._compressed
        request.setHeader("Content-Length", str(len(body)))
        return b"" if request.method == b"HEAD" else body  # Twisted would log each body it drops.


def files_in(folder: Path, prefix: str) -> dict[str, bytes]:
    return {
        prefix + path.name: path.read_bytes()
        for path in sorted(folder.iterdir())
        if path.suffix in _TYPES and path.suffix != ".html"
    }
