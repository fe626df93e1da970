from playwright.sync_api import expect

from harness.browser import Tab
from harness.server import Server
from tests.support.station import fantasy_in, station_at

ALL_WORDS = """() => [
  ...[...document.body.children].filter((part) => part.tagName !== "NOSCRIPT").map(
    (part) => part.textContent),
  ...[...document.querySelectorAll("[aria-label], [title], [placeholder]")].flatMap(
    (each) => [each.ariaLabel, each.title, each.placeholder])].join("\\n")"""


def test_the_page_draws_a_game_of_other_figures_with_no_fantasy_word(browser, home):
    with Server(station_at(home)) as server:
        tab = Tab(browser, server.url).create("Ann", trade="medic", pronouns="she")
        server.create("Bob").command("follow Ann", "Ann")
        tab.send("group bob", "pronouns", "skills")
        tab.expect("calls you 'she'")
        tab.expect("80%")
        page = tab.page
        expect(page.locator("#gauges [data-pool]")).to_have_text(
            ["Health44 / 44", "Oxygen100 / 100"]
        )
        expect(page.locator("#facts")).to_have_text("Credits0Dose0 mSv")
        expect(page.get_by_role("meter", name="Bob's oxygen")).to_be_attached()
        page.locator("#pad [aria-label=fore]").dispatch_event("click")
        tab.expect_room("The Commons")
        assert fantasy_in(page.evaluate(ALL_WORDS)) == []
        assert not tab.faults
