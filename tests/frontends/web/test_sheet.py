import pytest
from playwright.sync_api import expect

from harness.browser import WORLD, Tab
from harness.server import Server

pytestmark = pytest.mark.soak


def test_a_rule_set_with_many_figures_shows_them_all(browser, home):
    with Server(home, "--world", WORLD, settings='rules = "rom"') as server:
        page = Tab(browser, server.url).create("Ann").page
        expect(page.locator("#facts")).to_contain_text("AC magic")

        assert page.locator("#sheet").evaluate("panel => panel.scrollWidth <= panel.clientWidth")
