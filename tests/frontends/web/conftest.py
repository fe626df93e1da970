"""A module's tests of the page share one browser and one server, which is tidied after each."""

import shutil
from pathlib import Path

import pytest

from harness.browser import DESKTOP, WORLD, Tab, chromium
from harness.server import Server, mudserv

MARKET = Path(__file__).parents[2] / "support" / "market.toml"
NAMES = ("Ann", "Bob")
"""The characters that a test may make."""
STOCKED_ROOMS = (1, 2, 3, 4, 20, 21)


class SharedServer(Server):
    def as_staff(self, *lines):
        warden = self.connect("Warden")
        warden.send(*lines, "goto 5", "quit")
        warden.until_closed()

    def tidy(self):
        for name in NAMES:
            mudserv("remove", name, "--yes", "--home", self.home)
        purges = [f"at {room} purge" for room in STOCKED_ROOMS]
        self.as_staff(*purges, "at 2 open east", "zreset 1", "zreset 2")


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    world = shutil.copytree(WORLD, folder / "world")
    shutil.copy(MARKET, world / "zones")
    with SharedServer(folder / "home", "--world", world) as running:
        running.create("Warden").command("quit", "Farewell")
        running.mudserv("staff", "Warden", "owner")
        running.as_staff("invis on")
        yield running


@pytest.fixture
def server(shared_server):
    yield shared_server
    shared_server.tidy()


@pytest.fixture
def visit(browser, server):
    tabs = []

    def open_tab(device=DESKTOP, url=None, **options):
        tabs.append(Tab(browser, url or server.url, device, **options))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    # The browser itself remarks on a link that a test has cut.
    remarks = ("WebSocket conn", "WebSocket is already in CLOSING")
    assert not [fault for tab in tabs for fault in tab.faults if not fault.startswith(remarks)]
