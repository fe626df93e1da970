from playwright.sync_api import expect

from harness.browser import Tab
from harness.server import Server
from tests.support.ship import write_ship


def test_the_pad_and_the_map_use_a_games_own_directions(browser, home):
    with Server(write_ship(home)) as server:
        tab = Tab(browser, server.url).create("Ann")
        expect(tab.page.locator("#pad [value=north]")).to_have_count(0)
        tab.page.locator("#pad [aria-label=aft]").dispatch_event("click")
        tab.expect_room("Hold")
        expect(tab.page.locator("#camera .room")).to_have_count(2)
        tab.input.dispatch_event("keydown", {"code": "Numpad8", "key": "8"})
        tab.expect_room("Bridge")
        assert not tab.faults
