from playwright.sync_api import expect

from harness.browser import Tab
from harness.server import Server

TOOLS = """
from mudserv import api

def take_title(world, player, answer):
    player.title = answer

@api.question("tools", several=True, apply=take_title)
def tools(world, answers):
    return {"awl": "", "rock drill": "", "saw": ""} if answers["race"] == "dwarf" else {}
"""


def test_an_answer_on_the_form_brings_the_questions_that_follow_from_it(browser, home, mill):
    (home / "plugins").mkdir(parents=True)
    (home / "plugins" / "tools.py").write_text(TOOLS)
    with Server(home, "--world", mill) as server:
        tab = Tab(browser, server.url)
        page = tab.page
        page.get_by_role("button", name="Create a character").click()
        expect(page.locator("#questions legend")).to_have_text(["Class", "Race", "Pronouns"])
        page.locator("[value=dwarf]").check()
        expect(page.locator("#questions legend")).to_have_count(4)
        expect(page.locator("[value=dwarf]")).to_be_focused()
        page.get_by_role("checkbox", name="awl").check()
        page.get_by_role("checkbox", name="rock drill").check()
        tab.submit("create", "Ann", "sea-salt-77")
        expect(page.locator("#calling")).to_have_text("Level 1 dwarf warrior, standing")
        tab.send("score")
        tab.expect("Ann awl,rock drill")
        assert not tab.faults
