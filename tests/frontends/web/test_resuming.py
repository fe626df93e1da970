"""A lost link loses nothing unannounced, and shows nothing to the wrong person."""

import re

import pytest
from playwright.sync_api import expect

from harness.browser import PHONE
from tests.support.flaky_proxy import FlakyProxy

pytestmark = pytest.mark.soak


def wire_form(text):
    return text.encode("utf-16-le")


class BaseSession:
    """Stands between a tab and its server. What is `swallowed` in a direction never arrives."""

    def __init__(self, tab):
        self._page = tab.page
        self._sockets = []
        self.swallowed = {}
        tab.page.route_web_socket(re.compile("/ws$"), self._relay)
        tab.page.reload()
        self.cut_at = None
        """Text whose message is the last thing that the server sends on its socket, in vain."""

    def _relay(self, near):
        far = near.connect_to_server()
        far.on_message(lambda message: self._pass("down", message, near))
        near.on_message(lambda message: self._pass("up", message, far))
        self._sockets.append(near)

    def _pass(self, direction, message, onward):
        if self.cut_at and wire_form(self.cut_at) in message:
            self.cut_at = None
            self.cut()
        elif direction in self.swallowed:
            self.swallowed[direction] += message
        else:
            onward.send(message)

    def swallow(self, direction):
        self.swallowed[direction] = b""

    def wait_for(self, direction, text):
        while wire_form(text) not in self.swallowed[direction]:
            self._page.wait_for_timeout(20)

    def cut(self):
        self.swallowed.clear()
        self._sockets[-1].close(code=1001)


@pytest.fixture
def tab(visit):
    return visit(PHONE)


@pytest.fixture
def link(tab):
    link = BaseSession(tab)
    tab.create("Ann")
    return link


def times_shown(tab, *texts):
    tab.send("inventory")
    tab.expect("You are carrying")
    return [tab.story.inner_text().count(text) for text in texts]


@pytest.mark.parametrize("drops", [1, 2])
def test_what_was_missed_is_shown_once_even_if_the_answer_is_lost(server, tab, link, drops):
    bob = server.create("Bob")
    bob.send("say before")
    tab.expect("before")
    link.swallow("down")
    bob.send("say meanwhile")
    link.wait_for("down", "meanwhile")
    link.cut_at = "meanwhile" if drops == 2 else None
    link.cut()
    tab.expect("meanwhile")
    assert times_shown(tab, "before", "meanwhile", "While you were away") == [1, 1, 1]


def test_a_tab_discarded_without_warning_comes_back_whole(server, tab):
    tab.page.add_init_script("addEventListener('pagehide', (e) => e.stopImmediatePropagation())")
    link = BaseSession(tab)
    tab.create("Ann")
    bob = server.create("Bob")
    bob.send("tell Ann before")
    tab.expect("before")
    link.swallow("down")
    bob.send("tell Ann meanwhile")
    link.wait_for("down", "meanwhile")
    link.swallowed.clear()
    tab.page.reload()
    tab.expect("meanwhile")
    assert times_shown(tab, "before", "meanwhile") == [1, 1]


@pytest.mark.parametrize("lost", ["up", "down"])
def test_a_command_sent_into_a_dying_link_runs_once(tab, link, lost):
    tab.send("say ready")
    tab.expect("You say")
    expect(tab.story.locator(".pending")).to_have_count(0)
    link.swallow(lost)
    tab.send("say help")
    link.wait_for(lost, "help")
    expect(tab.story.locator(".pending")).to_have_text("say help")
    link.cut()
    tab.expect('You say, "help"')
    assert times_shown(tab, 'You say, "help"') == [1]


def test_a_command_that_has_waited_too_long_is_marked_and_not_run(tab, link):
    tab.expect("Mud, mostly")
    link.swallow("up")
    tab.page.locator("#pad").get_by_role("button", name="east", exact=True).tap()
    tab.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 60_000; }")
    link.cut()
    tab.expect("Not sent, as the link was down: east")
    assert times_shown(tab, "Lane") == [0]


def test_what_was_missed_outlasts_a_hot_restart(server, tab, link):
    bob = server.create("Bob")
    link.swallow("down")
    bob.send("tell Ann meanwhile")
    link.wait_for("down", "meanwhile")
    server.mudserv("restart")
    link.cut()
    tab.expect("The game has restarted.")
    assert times_shown(tab, "meanwhile") == [1]
    assert "cannot carry" not in server.log


def test_a_password_is_never_sent_again_as_a_command(tab, link):
    tab.send("password")
    expect(tab.input).to_have_attribute("type", "password")
    link.swallow("up")
    tab.send("swordfish")
    link.cut()
    tab.expect("Not sent")
    assert times_shown(tab, "swordfish") == [0]


def test_tells_to_a_sleeping_phone_reach_a_login_elsewhere(server, tab, link):
    link.swallow("down")
    server.create("Bob").send("tell Ann wake up")
    link.wait_for("down", "wake up")
    assert 'Bob tells you, "wake up"' in server.connect("Ann").text
    link.cut()
    expect(tab.page.get_by_role("alert")).to_contain_text("taken over")


def test_the_next_character_in_a_tab_finds_nothing_of_the_last(server, visit):
    tab = visit().create("Ann")
    page = tab.page
    server.create("Bob").send("tell Ann the secret")
    tab.send("east", "say secret too")
    tab.expect("the secret")
    tab.input.fill("half a secret")
    server.kill()
    expect(page.get_by_role("status")).to_have_text("Reconnecting…")
    server.start()
    expect(page.get_by_role("alert")).to_contain_text("restarted. Please log in again")
    assert "secret" not in page.evaluate("JSON.stringify({ ...sessionStorage, ...localStorage })")
    tab.log_in("Bob").expect_room("Yard")
    tab.input.press("ArrowUp")
    expect(tab.input).to_have_value("")
    expect(page.locator("[data-room]")).to_have_count(1)
    assert "half a secret" not in page.content() and "secret too" not in page.content()


@pytest.mark.parametrize(
    ("seed", "count"),
    [(0, 40), (1, 300), (2, 300)],
)
def test_over_a_bad_network_each_line_arrives_once_or_its_loss_is_named(server, visit, seed, count):
    with FlakyProxy(server.ports["web"], seed) as proxy:
        tab = visit(url=proxy.url).create("Ann")
        bob = server.create("Bob")
        proxy.risk = 0.08
        sent = 0
        while sent < count or proxy.cuts < count // 10:
            bob.command(f"tell Ann down {sent}.", f"down {sent}.")
            tab.send(f"say up {sent}.")
            tab.page.wait_for_timeout(30)
            sent += 1
        proxy.risk = 0
        tab.expect(f"down {sent - 1}.")
        expect(tab.story.locator(".pending")).to_have_count(0)
        tab.send("say the end")
        heard = bob.expect("the end") and bob.text
        tab.expect('You say, "the end"')
        story = tab.story.inner_text()
    tells = [int(number) for number in re.findall(r'tells you, "down (\d+)', story)]
    assert tells == list(range(sent))
    ran = [int(number) for number in re.findall(r'Ann says, "up (\d+)', heard)]
    unsent = [int(number) for number in re.findall(r"Not sent.*say up (\d+)", story)]
    assert ran == [number for number in range(sent) if number not in unsent]
    echoed = [int(number) for number in re.findall(r'You say, "up (\d+)', story)]
    assert echoed == ran or ("were not kept" in story and echoed == sorted(set(echoed)))
