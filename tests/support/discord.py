"""A stand-in for Discord: its HTTP API and its gateway, each on a thread.

If DISCORD_OPENAPI names Discord's published `openapi.json`, every request and answer is checked
against it, and so is each message that the gateway sends.
"""

import json
import os
import re
import threading
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import jsonschema
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

TOKEN = "abc.DEF-123"
GOSSIP, ALERTS = "100", "200"


@cache
def _published():
    path = os.environ.get("DISCORD_OPENAPI")
    return json.loads(Path(path).read_text()) if path else None


def _checked(body, method, path, status=None):
    if api := _published():
        operation = api["paths"][re.sub(r"\d+", "{channel_id}", path)][method.lower()]
        responses = operation["responses"]
        part = responses.get(str(status), responses["4XX"]) if status else operation["requestBody"]
        if "$ref" in part:
            part = api["components"]["responses"][part["$ref"].rpartition("/")[2]]
        schema = part["content"]["application/json"]["schema"]
        jsonschema.Draft202012Validator(schema | {"components": api["components"]}).validate(body)
    return body


def user(name, **more):
    blank = dict.fromkeys(("avatar", "global_name", "primary_guild"))
    fixed = {"discriminator": "0", "public_flags": 0, "flags": 0}
    return {"id": str(len(name)), "username": name} | blank | fixed | more


def message(content, author, channel=GOSSIP, **more):
    lists = ("mentions", "mention_roles", "attachments", "embeds", "components")
    body = {"id": "1", "type": 0, "flags": 0, "channel_id": channel, "author": author}
    body |= {"timestamp": "2027-01-01T00:00:00+00:00", "edited_timestamp": None}
    body |= dict.fromkeys(("pinned", "mention_everyone", "tts"), False)
    body |= {name: [] for name in lists} | {"content": content} | more
    return _checked(body, "POST", "/channels/1/messages", 200)


class _Api(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(None)

    def do_POST(self):
        self._answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    def _answer(self, body):
        discord = self.server.discord
        if self.headers["Authorization"] != f"Bot {TOKEN}":
            status, answer, headers = 401, {"code": 0, "message": "401: Unauthorized"}, {}
        else:
            status, answer, headers = discord.answer(self.path, body)
        if status < 500:
            _checked(answer, self.command, self.path, status)
        data = json.dumps(answer).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(data)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class Discord:
    def __init__(self, tls=None):
        self.posts = []
        """Each attempt to post, as its channel and body."""
        self.upsets = []
        """The status, body and headers with which the next posts are answered."""
        self.received = []
        self.closed_with = []
        self.interval = 40_000
        self.acknowledging = True
        self.close_on_identify = None
        self._sequence = 0
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Api)
        self._http.discord = self
        self._gateway = serve(self._converse, "127.0.0.1", 0, ssl=tls)
        self.api = f"http://127.0.0.1:{self._http.server_port}"
        self.url = f"{'wss' if tls else 'ws'}://127.0.0.1:{self._gateway.socket.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        threading.Thread(target=self._gateway.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()
        self._gateway.shutdown()

    def answer(self, path, body):
        if path == "/gateway/bot":
            limit = {"total": 1000, "remaining": 999, "reset_after": 1, "max_concurrency": 1}
            return 200, {"url": self.url, "shards": 1, "session_start_limit": limit}, {}
        channel = path.split("/")[2]
        if channel not in (GOSSIP, ALERTS):
            return 404, {"code": 10003, "message": "Unknown Channel"}, {}
        if body is None:
            place = {"id": channel, "type": 0, "flags": 0, "guild_id": "9", "position": 0}
            return 200, place | {"name": "talk"}, {}
        self.posts.append((channel, _checked(body, "POST", path)))
        posted = message(body["content"], user("bridge", bot=True), channel)
        status, answer, headers = self.upsets.pop(0) if self.upsets else (200, None, {})
        return status, answer or posted, headers

    def sent(self, op):
        return [payload["d"] for payload in self.received if payload["op"] == op]

    def send(self, op, data=None, **more):
        self.socket.send(json.dumps({"op": op, "d": data} | more))

    def dispatch(self, kind, data):
        self._sequence += 1
        self.send(0, data, t=kind, s=self._sequence)

    def say(self, content, name="bob", channel=GOSSIP, **more):
        self.dispatch("MESSAGE_CREATE", message(content, user(name), channel) | more)

    def _converse(self, socket):
        self.socket = socket
        with suppress(ConnectionClosed):
            self.send(10, {"heartbeat_interval": self.interval})
            for payload in map(json.loads, socket):
                self.received.append(payload | {"path": socket.request.path})
                if payload["op"] == 1 and self.acknowledging:
                    self.send(11)
                elif payload["op"] == 2 and self.close_on_identify:
                    socket.close(self.close_on_identify)
                elif payload["op"] == 2:
                    self.dispatch(
                        "READY", {"session_id": "s1", "resume_gateway_url": self.url + "/r"}
                    )
                elif payload["op"] == 6:
                    self.dispatch("RESUMED", {})
        self.closed_with.append(socket.close_code)
