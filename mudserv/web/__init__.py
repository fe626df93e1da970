"""The browser's way in: its page, and the Comm WebSocket on the same port."""

from mudserv.web.server import WebFactory
from mudserv.web.settings import WebSettings

__all__ = ["WebFactory", "WebSettings"]
