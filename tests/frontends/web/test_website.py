"""The website, in process and in a browser."""

import json
from http.client import HTTPResponse
from io import BytesIO
from types import SimpleNamespace
from urllib.request import urlopen

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect
from twisted.internet.address import IPv4Address

from harness.browser import DESKTOP, PHONE, ROOT, WORLD, needed
from harness.server import Server
from mudserv import api
from mudserv.engine.content.zone import Help
from mudserv.engine.world import Role
from mudserv.frontends.web import WebFactory, WebSettings
from mudserv.frontends.web.site.facts import PAGE_LENGTH
from mudserv.frontends.web.site.rendering import TemplateError
from mudserv.frontends.web.site.website import CACHE_SECONDS, FRESH_PER_ADDRESS
from mudserv.game.clans.records import Clans, Rank
from mudserv.importers import load_world
from mudserv.server.net.limiter import ConnectionLimiter
from mudserv.testing import TestGame
from tests.support.web_wire import Wire

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
NAMESPACE = 'xmlns:t="http://twistedmatrix.com/ns/twisted.web.template/0.1"'
HOSTILE = "<script>x</script>&\"'<red>"


class Visitor:
    def __init__(self, *extra, world=None, folder=None, **settings):
        self.game = TestGame(world or load_world(WORLD), extra=extra)
        limiter = ConnectionLimiter(self.game.lobby)
        self.factory = WebFactory(limiter, WebSettings(**settings), folder)

    def ask(self, path, method="GET", address="192.0.2.1"):
        wire = Wire(self.game, self.factory, upgrade=False)
        wire.transport.peerAddr = IPv4Address("TCP", address, 1)
        wire.protocol.dataReceived(f"{method} {path} HTTP/1.0\r\n\r\n".encode())
        self.game.settle()
        stream = BytesIO(wire.transport.value())
        answer = HTTPResponse(SimpleNamespace(makefile=lambda *_: stream), method=method)
        answer.begin()
        answer.text = answer.read().decode()
        wire.protocol.connectionLost()
        return answer

    def facts(self, path):
        return json.loads(self.ask(f"/api{path}").text)

    def later(self):
        self.game.wait(CACHE_SECONDS)


@pytest.fixture
def site():
    return Visitor()


def test_who_lists_players_but_no_hidden_staff_and_no_address(site):
    site.game.join("Ann").do("title the Bold")
    site.game.join("Zed", role=Role.OWNER).do("invis on")
    assert site.facts("/who")["players"] == [
        {
            "name": "Ann",
            "title": " the Bold",
            "calling": "level 1 human warrior",
            "race": "human",
            "class": "warrior",
            "level": 1,
            "staff": False,
            "clan": None,
            "has_page": True,
        }
    ]
    page = site.ask("/who").text
    assert 'href="./characters/Ann"' in page and "1 playing" in page and "Zed" not in page


def test_a_long_list_is_paged(site):
    for number in range(PAGE_LENGTH + 1):
        site.game.join(f"P{number:03}")
    assert 'href="?page=2"' in site.ask("/who").text
    last = site.facts("/who?page=2")
    assert [each["name"] for each in last["players"]] == [f"P{PAGE_LENGTH}"]
    assert (last["previous"], last["next"]) == (1, None)


def test_a_character_has_a_page_while_away_until_they_turn_it_off(site):
    ann, bob = site.game.join("Ann"), site.game.join("Bob")
    site.game.join("Zed", role=Role.OWNER).do("invis on")
    ann.do("quit")
    bob.do("toggle webpage")
    assert site.facts("/characters/ann")["playing"] is False
    assert site.facts("/characters/zed")["playing"] is False
    assert "characters/Bob" not in site.ask("/who").text
    bob.do("quit")
    answers = [site.ask(f"/characters/{name}") for name in ("Bob", "Nobody")]
    assert {(each.status, each.text) for each in answers} == {(404, answers[0].text)}


def test_what_players_write_stays_text(site):
    ann = site.game.join("Ann")
    ann.do(f"title {HOSTILE}")
    clans = site.game.world.part(Clans)
    site.game.turn(lambda: clans.enroll(clans.create(HOSTILE, 'a"/b'), ann.player.id, Rank.LEADER))
    for path in ("/who", "/characters/Ann", "/clans", "/clans/a%22%2Fb", "/help?q=%22><script>"):
        page = site.ask(path).text
        assert "&lt;script&gt;" in page and "<script" not in page, path
    assert 'href="./clans/a%22%2Fb"' in site.ask("/who").text
    assert site.facts("/clans/a%22%2Fb")["clan"] == {
        "name": HOSTILE,
        "tag": 'a"/b',
        "motto": "",
        "size": 1,
        "members": [{"name": "Ann", "rank": "leader"}],
    }


def test_help_is_searched_and_holds_nothing_of_staff(site):
    assert 'href="./help/look"' in site.ask("/help").text
    assert "Usage:" in site.ask("/help/look").text
    assert {"keyword": "wimpy"} in site.facts("/help?q=flee")["subjects"][0]["topics"]
    assert site.ask("/help/shutdown").status == 404 and "shutdown" not in site.ask("/help").text
    assert "no help on that" in site.ask("/help?q=qqqq").text


def test_a_closed_zone_and_its_help_are_not_shown():
    world = load_world(WORLD)
    first = replace(world.zones[0], levels=(2, 9))
    room = replace(first.rooms[0], id=9000, exits={})
    secret = Help(keywords=("xyzzy",), text="A secret.")
    closed = type(first)(id=90, name="Vault", closed=True, rooms=(room,), helps=(secret,))
    site = Visitor(world=replace(world, zones=(first, closed)))
    assert "levels 2 to 9" in site.ask("/zones").text
    assert [each["name"] for each in site.facts("/zones")["zones"]] == [first.name]
    assert not site.facts("/help?q=xyzzy")["found"]


def test_other_sites_may_read_the_json_and_haproxy_finds_the_port_alive(site):
    answer = site.ask("/api/news")
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
    assert json.loads(answer.text)["text"][0].startswith("There is no news yet.")
    assert site.ask("/", "OPTIONS").status == 200 and site.ask("/who", "POST").status == 405
    assert site.ask("/who", "HEAD").headers["Content-Length"] != "0"


@pytest.mark.parametrize(
    "path", ["/who?page=0", "/who?page=%C2%B2", "/who/x", "/characters", "/characters/%FF%00"]
)
def test_a_bad_address_is_not_found(site, path):
    assert site.ask(path).status == 404


def test_an_answer_is_kept_for_five_seconds_whatever_else_is_in_the_address(site):
    assert site.facts("/who")["count"] == 0
    site.game.join("Ann")
    assert site.facts("/who?nonce=1")["count"] == 0
    site.later()
    assert site.facts("/who")["count"] == 1


def test_a_crawler_is_slowed_and_others_are_not(site):
    statuses = [site.ask(f"/api/news?q={number}").status for number in range(FRESH_PER_ADDRESS + 1)]
    assert statuses == [200] * FRESH_PER_ADDRESS + [429]
    assert site.ask("/api/news?q=0").status == site.ask("/who", address="192.0.2.2").status == 200
    site.later()
    long_pages = [site.ask(f"/help{'/' * number}").status for number in range(FRESH_PER_ADDRESS)]
    assert (long_pages[0], long_pages[-1]) == (200, 429)


def test_a_plugin_adds_a_page_and_a_home_replaces_a_template(tmp_path):
    template = tmp_path / "darts.html"
    template.write_text(f'<p {NAMESPACE} t:render="each:best"><t:slot name="points"/></p>')
    darts = api.web_page("darts", template, label="Darts")(
        lambda world, visit: {"best": [{"points": 180}, {"points": 26}]}
    )
    (folder := tmp_path / "website").mkdir()
    own = f'\ufeff<p {NAMESPACE}>\r\nCafé: <t:slot name="count"/></p>'
    (folder / "who.html").write_text(own, encoding="utf-8")
    (folder / "site.css").write_text("p { color: red }")
    site = Visitor(darts, folder=folder)
    assert "<p>180</p><p>26</p>" in site.ask("/darts").text
    assert site.facts("/darts")["best"][0] == {"points": 180}
    assert "Café: 0" in site.ask("/who").text and 'href="darts"' in site.ask("/").text
    assert site.ask("/site/site.css").text == "p { color: red }"


@pytest.mark.parametrize("mistake", ["<br>", "&nbsp;", '<b t:render="for:players"/>'])
def test_a_broken_template_is_named_with_its_line(tmp_path, mistake):
    (tmp_path / "who.html").write_text(f"<p {NAMESPACE}>\n{mistake}</p>")
    with pytest.raises(TemplateError, match=r"who\.html:2: "):
        Visitor(folder=tmp_path)


def test_the_operator_can_turn_the_website_off():
    site = Visitor(website=False)
    assert site.ask("/who").status == site.ask("/api/who").status == 404
    assert 'href="who"' not in site.ask("/").text


def test_the_website_is_in_the_status_and_back_after_a_restart(tmp_path):
    with Server(tmp_path / "home", "--world", WORLD) as server:
        (server.home / "website").mkdir()
        (server.home / "website" / "news.html").write_text("<p>Oyez</p>")
        server.create("Ann")
        server.mudserv("restart")
        assert "/who /help /news" in server.mudserv("status")
        for path, words in (("news", b"Oyez"), ("characters/Ann", b"playing")):
            with urlopen(server.url + path) as answer:
                assert words in answer.read()


def test_it_is_reached_from_the_game_and_searched_with_no_script(server, visit):
    server.create("Ann")
    game = visit(PHONE).page
    game.get_by_role("link", name="Who").click()
    page = visit(PHONE, game.url, java_script_enabled=False).page
    page.get_by_role("link", name="Ann").click()
    page.get_by_role("link", name="Help").click()
    page.get_by_role("searchbox").fill("flee")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("link", name="wimpy").last.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Help: wimpy")


@pytest.mark.parametrize(("device", "theme"), [(DESKTOP, "dark"), (PHONE, "light")])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(server, visit, device, theme):
    needed(AXE.exists(), "axe-core (npm ci)")
    server.create("Ann").command("title " + "w" * 50, "You are now")
    page = visit(device, server.url + "who", color_scheme=theme).page
    for path in ("who", "help?q=start"):
        page.goto(server.url + path)
        page.evaluate(AXE.read_text())
        assert not page.evaluate("axe.run({ preload: false })")["violations"]
        assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
