"""The browser's way in: its page, and the Comm WebSocket on the same port."""

from mudserv.frontends.web.server import WebFactory
from mudserv.frontends.web.settings import WebSettings

__all__ = ["WebFactory", "WebSettings"]
