"""The web port of a real server, without a browser."""

import gzip
import socket
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from harness.browser import TIMEOUT, WORLD, Socket
from harness.server import PASSWORD, Server
from mudserv.comm import In

SETTINGS = """
[web]
origins = ["https://friend.example"]
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("web") / "home"
    with Server(home, "--world", WORLD, settings=SETTINGS) as running:
        yield running


@pytest.fixture
def port(server):
    return server.ports["web"]


def test_the_fixed_opcodes_are_enough_to_play(server, port):
    with Socket(port).create("Ann") as ann:
        bob = server.create("Bob")
        ann.type("say hello 😀")
        bob.expect("hello 😀")
        bob.send("say <red>welcome")
        ann.expect("<red>welcome")
        ann.type("quit")
        assert ann.closing()[0] == 1000


def test_many_commands_in_one_message_get_their_answers_in_one(port):
    with Socket(port) as client:
        client.expect("Name:")
        client.send(*[client.out("ping").pack_int32u(value) for value in (7, 2**32 - 1)])
        pongs = [client.out("pong").pack_int32u(value) for value in (7, 2**32 - 1)]
        assert client.receive() == b"".join(map(bytes, pongs))


def test_lines_typed_ahead_of_a_login_are_kept(port):
    with Socket(port) as client:
        client.type(f"create Cal {PASSWORD}", "east", "inventory")
        client.expect("Lane")
        client.expect("You are carrying")


def test_a_lone_surrogate_is_made_harmless(port):
    with Socket(port).create("Dee") as dee:
        dee.type("say a\ud83db\0c")
        dee.expect("abc")


BAD_MESSAGES = [
    (lambda client: "look", 1003, "binary"),
    (lambda client: b"\xfe", 1008, "opcode 254"),
    (lambda client: bytes(client.out("pong").pack_int32u(1)), 1008, "opcode 1"),
    (lambda client: bytes(client.out("command").pack_long_string("look"))[:-1], 1007, "cut"),
    (lambda client: bytes(client.out("ping")), 1007, "'ping' is cut off"),
    (lambda client: bytes(200_000), 1009, "65536 bytes"),
    (lambda client: bytes(client.out("survey")) * 2001, 1009, "2000 commands"),
]


def test_a_bad_message_closes_that_socket_alone(port):
    """All are sent first, since the server waits a second before it drops each."""
    with Socket(port) as bystander, ExitStack() as stack:
        clients = [stack.enter_context(Socket(port)) for _ in BAD_MESSAGES]
        for client, (message, _, _) in zip(clients, BAD_MESSAGES, strict=True):
            client.raw.send(message(client))
        for client, (_, code, reason) in zip(clients, BAD_MESSAGES, strict=True):
            closed = client.closing()
            assert closed[0] == code and reason in closed[1]
        bystander.type("Zed")
        bystander.expect("Zed")


@pytest.mark.parametrize("origin", ["https://friend.example", "http://127.0.0.1:{port}", None])
def test_welcome_origins(port, origin):
    with Socket(port, origin=origin and origin.format(port=port)) as client:
        client.expect("Name:")


@pytest.mark.parametrize("origin", ["https://other.example", "http://127.0.0.1:1", "null"])
def test_foreign_origins_are_refused(port, origin):
    with pytest.raises(InvalidStatus, match="403"):
        Socket(port, origin=origin)


def test_the_subprotocol_is_required(port):
    with (
        pytest.raises(InvalidStatus, match="400"),
        connect(f"ws://127.0.0.1:{port}/ws", proxy=None),
    ):
        pass


def token_of(client):
    marker = bytes(client.out("result").pack_int8u(1).pack_string("").pack_long_string(""))
    marker += bytes(client.out("token"))
    return In(client.heard.partition(marker)[2]).unpack_string()


def test_resuming_repeats_only_what_a_silent_socket_never_received(server, port):
    with Socket(port) as asleep, Socket(port) as awake:
        asleep.send(asleep.out("watch"))
        asleep.create("Eve")
        fay = server.create("Fay")
        fay.command("say earlier", "earlier")
        asleep.expect("earlier")
        fay.command("say second", "second")
        resume = awake.out("resume").pack_string(token_of(asleep)).pack_int32u(asleep.count)
        awake.send(resume, awake.out("command").pack_long_string("inventory"))
        awake.expect("second")
        awake.expect("You are carrying")
        assert "earlier".encode("utf-16-le") not in awake.heard
    with Socket(port) as latecomer:
        latecomer.send(resume)
        latecomer.expect("log in again")
        assert "second".encode("utf-16-le") not in latecomer.heard


def test_a_token_that_a_password_has_replaced_is_sent_none_of_its_text(server, port):
    with Socket(port) as asleep:
        asleep.send(asleep.out("watch"))
        asleep.create("Gil").type("say private")
        asleep.expect("private")
    server.create("Hal").command("tell Gil hello", "link")
    server.connect("Gil")
    with Socket(port) as finder:
        finder.send(finder.out("resume").pack_string(token_of(asleep)).pack_int32u(0))
        finder.expect("log in again")
        assert "private".encode("utf-16-le") not in finder.heard


def test_the_page_is_compressed_cached_and_locked_down(port):
    http = HTTPConnection("127.0.0.1", port, timeout=TIMEOUT)

    def fetch(method, path, **headers):
        http.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
        response = http.getresponse()
        return response, response.read()

    response, body = fetch("GET", "/?from=list", accept_encoding="gzip")
    assert b"<title>Test &amp; &lt;Co&gt;</title>" in gzip.decompress(body)
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert "unsafe" not in response.headers["Content-Security-Policy"]
    assert fetch("GET", "/main.js", if_none_match=response.headers["ETag"])[0].status == 304
    assert fetch("HEAD", "/main.js")[0].headers["Content-Type"].startswith("text/javascript")
    assert fetch("GET", "/../pages.py")[0].status == 404
    assert fetch("POST", "/")[0].status == 405
    http.close()


def test_of_requests_sent_ahead_only_the_first_is_answered(port):
    with socket.create_connection(("127.0.0.1", port), TIMEOUT) as client:
        client.sendall(b"HEAD / HTTP/1.1\r\n\r\n" * 3)
        with client.makefile("rb") as stream:
            answers = stream.read()
    assert answers.count(b"HTTP/1.1 200") == 1 and b"Connection: close" in answers


@pytest.mark.parametrize(
    ("request_", "status"),
    [(b"look\r\n\r\n", b"400"), (b"GET /\xff HTTP/1.1\r\n\r\n", b"400"), (b"x" * 32769, b"431")],
    ids=["not-http", "not-ascii", "endless"],
)
def test_a_bad_request_is_refused(port, request_, status):
    with socket.create_connection(("127.0.0.1", port), TIMEOUT) as client:
        client.sendall(request_)
        assert client.recv(4096).split()[1] == status
