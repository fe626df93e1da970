"""The page and its files, read and compressed once. No request ever touches the disk."""

import gzip
import html
from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from string import Template
from typing import Final

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from mudserv.game.display.browser import BrowserModule

STATIC: Final = Path(__file__).parent / "static"

_TYPES: Final = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}
_SAFEGUARDS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
}


def response(status: HTTPStatus, body: bytes = b"", **headers: str) -> Response:
    named = {name.replace("_", "-").title(): value for name, value in headers.items()}
    if status != HTTPStatus.NOT_MODIFIED:
        named["Content-Length"] = str(len(body))
    return Response(status.value, status.phrase, Headers(_SAFEGUARDS | named), body)


def refusal(status: HTTPStatus, reason: str, **headers: str) -> Response:
    body = f"{reason}\n".encode()
    return response(status, body, content_type="text/plain; charset=utf-8", **headers)


class _File:
    def __init__(self, body: bytes, suffix: str) -> None:
        self.body = body
        self.type = _TYPES[suffix]

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


class Pages:
    def __init__(self, name: str, modules: Iterable[BrowserModule]) -> None:
        self._files = _files_in(STATIC, "")
        scripts = [path for path in self._files if path.endswith(".js")]
        plugins = []
        for module in modules:
            folder = f"plugins/{module.name}/"
            self._files |= _files_in(module.script.parent, folder)
            plugins.append(folder + module.script.name)
        scripts += plugins
        page = (STATIC / "index.html").read_text(encoding="utf-8")
        everything = [name.encode(), page.encode(), *(file.body for file in self._files.values())]
        self.version = sha256(b"".join(everything)).hexdigest()[:16]
        filled = Template(page).substitute(
            name=html.escape(name),
            version=self.version,
            plugins=html.escape(" ".join(plugins)),
            preloads="".join(f'<link rel="modulepreload" href="{path}">' for path in scripts),
        )
        self._files[""] = _File(filled.encode(), ".html")

    def answer(self, request: Request, path: str) -> Response:
        if request.method not in ("GET", "HEAD"):
            return refusal(HTTPStatus.METHOD_NOT_ALLOWED, "Pages are only read.", allow="GET, HEAD")
        file = self._files.get(path.removeprefix("/"))
        if file is None:
            return refusal(HTTPStatus.NOT_FOUND, "There is no such page.")
        caching = {"etag": f'W/"{self.version}"', "cache_control": "no-cache"}
        if any(self.version in tag for tag in request.headers.get_all("If-None-Match")):
            return response(HTTPStatus.NOT_MODIFIED, b"", **caching)
        described = caching | {"content_type": file.type, "vary": "Accept-Encoding"}
        if any("gzip" in accepted for accepted in request.headers.get_all("Accept-Encoding")):
            return response(HTTPStatus.OK, file.compressed, content_encoding="gzip", **described)
        return response(HTTPStatus.OK, file.body, **described)


def _files_in(folder: Path, prefix: str) -> dict[str, _File]:
    return {
        prefix + path.name: _File(path.read_bytes(), path.suffix)
        for path in sorted(folder.iterdir())
        if path.suffix in _TYPES and path.suffix != ".html"
    }
