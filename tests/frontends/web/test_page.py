"""The page in Chromium, against a real server."""

import re

import pytest
from playwright.sync_api import expect

from harness.browser import DESKTOP, PHONE, ROOT, needed

pytestmark = pytest.mark.soak

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


def tile(tab, room):
    return tab.page.locator(f'[data-room="{room}"]')


def test_the_forms_say_what_is_wrong_and_then_let_one_in(server, visit):
    server.create("Ann").command("quit", "Farewell")
    tab = visit()
    tab.submit("login", "Ann", "not the password")
    expect(tab.page.get_by_role("alert")).to_contain_text("password")
    tab.log_in("Ann").expect("Mud, mostly")
    expect(tab.story).not_to_contain_text("NAME PASSWORD")
    tab.send("quit")
    tab.page.get_by_role("button", name="Play again").click()
    tab.log_in("Ann")


def test_text_is_never_markup_and_nothing_comes_from_elsewhere(server, visit):
    tab = visit().create("Ann")
    server.create("Bob").send("say <img src=x onerror=alert(1)> <red>hot")
    tab.expect("<img src=x onerror=alert(1)> <red>hot")
    assert tab.page.locator("img").count() == 0
    loaded = tab.page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert loaded and all(address.startswith(server.url) for address in loaded)


def test_history_completion_and_the_keypad(visit):
    tab = visit().create("Ann")
    keys = tab.page.keyboard
    tab.send("say one", "look", "say two")
    keys.type("sa")
    keys.press("ArrowUp"), keys.press("ArrowUp")
    expect(tab.input).to_have_value("say one")
    keys.press("Escape")
    keys.type("inven"), keys.press("Tab"), keys.type(" mostl"), keys.press("Tab")
    expect(tab.input).to_have_value("inventory mostly")
    keys.press("Escape"), keys.press("Numpad6")
    tab.expect_room("Lane")
    keys.press("Tab")
    expect(tab.input).not_to_be_focused()


def test_a_password_asked_in_the_game_is_neither_shown_nor_remembered(visit):
    tab = visit().create("Ann")
    tab.send("password")
    expect(tab.input).to_have_attribute("type", "password")
    tab.send("swordfish", "")
    expect(tab.input).to_have_attribute("type", "text")
    tab.input.press("ArrowUp")
    expect(tab.input).to_have_value("password")
    expect(tab.story).not_to_contain_text("swordfish")


def test_things_can_be_tapped(visit):
    tab = visit().create("Ann")
    page = tab.page
    tab.story.get_by_role("button", name="inventory").click()
    tab.expect("You are carrying")
    expect(tab.input).to_be_focused()
    page.locator("#sheet").get_by_role("button", name="a straw hat").click()
    page.get_by_role("menuitem", name="Wear a straw hat").click()
    expect(page.locator("details", has_text="Equipment")).to_contain_text("a straw hat")
    tab.story.get_by_role("button", name="east").click()
    tab.expect_room("Lane")
    page.locator("#pad").get_by_role("button", name="east", exact=True).click()
    tab.story.get_by_role("button", name="A scarecrow leans here.").click()
    scan = page.get_by_role("button", name="scan").bounding_box()
    page.get_by_role("menuitem", name="Kill a scarecrow").click()
    expect(page.get_by_role("meter", name="a scarecrow")).to_be_visible()
    assert page.get_by_role("button", name="flee").bounding_box() == pytest.approx(scan, abs=1)


def test_a_tap_picks_its_own_among_namesakes_and_the_menu_shows_no_id(visit):
    tab = visit().create("Ann")
    tab.send("east", "east", "up")
    tab.story.get_by_role("button", name="A straw hat lies here.").click()
    tab.page.get_by_role("menuitem", name="Get a straw hat", exact=True).click()
    tab.expect("You get a straw hat.")


def test_a_new_password_is_asked_for_twice(visit):
    page = visit().page
    page.get_by_role("button", name="Create a character").click()
    for label, value in (("Name", "Ann"), ("Password", "sea-salt-77"), ("again", "sea-slat-77")):
        page.locator("#create").get_by_label(label).fill(value)
    page.get_by_role("button", name="Begin").click()
    expect(page.get_by_role("alert")).to_contain_text("differ")


def test_tab_with_nothing_to_complete_keeps_the_line_whole(visit):
    tab = visit().create("Ann")
    tab.page.keyboard.type("say zzq")
    tab.page.keyboard.press("Tab")
    expect(tab.input).to_be_focused()


def test_a_suggestion_runs_even_without_color_but_an_example_in_help_does_not(server, visit):
    tab = visit().create("Ann")
    server.as_staff("transfer Ann 20")
    tab.send("color off", "look")
    expect(tab.story.get_by_role("button", name="quest accept")).to_have_count(2)
    tab.story.get_by_role("button", name="quest accept").last.click()
    tab.send("quests")
    tab.expect("Your journal")
    tab.send("help give")
    tab.story.get_by_role("button", name="give 10 money ann").click()
    expect(tab.input).to_have_value("give 10 money ann ")
    expect(tab.story.locator(".echo").last).to_have_text("help give")


def test_a_double_click_buys_one(server, visit):
    tab = visit().create("Ann")
    server.as_staff("transfer Ann 20", "set Ann gold 50")
    tab.send("list")
    ware = tab.story.get_by_role("button", name="a turnip")
    ware.dblclick()
    tab.send("say done")
    tab.expect("You say")
    assert tab.story.inner_text().count("You buy") == 1


def test_a_tap_is_not_taken_for_the_answer_to_a_question(visit):
    tab = visit().create("Ann")
    tab.send("password")
    expect(tab.input).to_have_attribute("type", "password")
    tab.page.locator("#pad").get_by_role("button", name="east", exact=True).click()
    tab.expect("Finish what you are typing first.")
    expect(tab.page.locator("#question")).to_contain_text("Current password")


def test_a_second_tap_on_the_map_during_a_step_leads_to_its_own_room(visit):
    tab = visit().create("Ann")
    tab.send("east", "east", "west", "north", "east", "east")
    tab.expect("Thicket")
    tab.expect_room("Lane")
    expect(tab.page.locator("[data-room]")).to_have_count(4)
    tab.page.evaluate("""() => { for (const id of [5, 3]) for (const kind of ["down", "up"]) {
      const press = new PointerEvent(`pointer${kind}`, { bubbles: true, pointerType: "mouse" });
      document.querySelector(`[data-room="${id}"]`).dispatchEvent(press);
    } }""")
    tab.expect_room("Barn")


def test_the_map_grows_and_a_tap_walks_through_a_closed_door(server, visit):
    tab = visit().create("Ann")
    expect(tab.page.locator("[data-room]")).to_have_count(1)
    tab.send("east", "east", "up")
    tab.expect_room("Loft")
    expect(tab.page.locator("[data-room]")).to_have_count(1)
    tab.send("down", "close west")
    expect(tab.page.locator(".door.shut")).to_have_count(1)
    expect(tab.page.locator("[data-room]")).to_have_count(3)
    tile(tab, 1).click()
    tab.expect_room("Yard")
    tab.page.reload()
    tab.page.get_by_role("button", name="Show the floor above").click()
    tile(tab, 4).click()
    tab.expect_room("Loft")


def test_the_map_copes_with_a_maze_and_shows_the_group(server, visit):
    tab = visit().create("Ann")
    server.create("Bob").command("follow Ann", "Ann")
    tab.send("group Bob", "east", "north", "north")
    tab.expect_room("Thicket")
    expect(tab.page.locator(".way.winding")).to_have_count(1)
    expect(tab.page.locator(".way.unexplored")).to_have_count(2)
    tab.send("east", "east", "north")
    expect(tab.page.locator(".way.winding")).to_have_count(2)
    expect(tab.page.locator(".way .tip")).to_have_count(1)
    expect(tab.page.locator(".companion")).to_contain_text("Bob")
    expect(tab.page.get_by_role("meter", name="Bob's health")).to_be_visible()
    tab.page.get_by_role("button", name="Walk to").click()
    tab.page.get_by_role("button", name="Lane 2 steps").press("Enter")
    tab.expect_room("Lane")


def test_chat_tabs_mark_what_is_unread(server, visit):
    tab = visit().create("Ann")
    tab.page.get_by_role("tab", name="say").click()
    server.create("Bob").send("tell Ann psst")
    tells = tab.page.get_by_role("tab", name="tell")
    expect(tells).to_have_text("tell1")
    tells.click()
    expect(tab.page.get_by_role("tabpanel")).to_contain_text("psst")
    expect(tells).to_have_text("tell")
    tab.send("say mine")
    tab.expect("You say")
    expect(tab.page.get_by_role("tab", name="say")).to_have_text("say")


def test_scrollback_is_bounded_and_stays_put_while_it_is_read(server, visit):
    tab = visit().create("Ann")
    bob = server.create("Bob")
    bob.send(*[f"say early {number}." for number in range(3500)])
    tab.expect("early 3499.")
    assert tab.story.locator("p").count() <= 3000
    mark = tab.story.get_by_text("early 3000.")
    mark.scroll_into_view_if_needed()
    place = mark.bounding_box()["y"]
    bob.send(*[f"say late {number}." for number in range(4000)])
    tab.expect("late 3999.")
    assert tab.story.locator("p").count() <= 6000
    assert mark.bounding_box()["y"] == pytest.approx(place, abs=15)
    tab.page.get_by_role("button", name="Newer text").click()
    expect(tab.story.get_by_text("late 3999.")).to_be_in_viewport()


def test_the_story_keeps_to_its_end_when_the_window_changes(visit):
    tab = visit().create("Ann")
    tab.send(*[f"say {'words ' * 12}{number}." for number in range(40)])
    last = tab.story.get_by_text("39.").last
    for width, height in ((1360, 850), (820, 1100), (390, 780), (1360, 850)):
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate("new Promise(requestAnimationFrame)")
        expect(last).to_be_in_viewport()


def test_a_tab_that_was_taken_over_does_not_fight_back(visit):
    first = visit().create("Ann")
    second = visit().log_in("Ann")
    first.expect("taken over")
    second.expect("Mud, mostly")
    expect(first.page.get_by_role("button", name="Play again")).to_be_visible()
    second.send("inventory")
    second.expect("You are carrying")


def test_a_phone_has_a_pad_and_keeps_its_input_above_the_keyboard(visit):
    tab = visit(PHONE).create("Ann")
    page = tab.page
    page.locator("#pad").get_by_role("button", name="east", exact=True).tap()
    tab.expect("Lane")
    page.get_by_role("button", name="Map").tap()
    tile(tab, 1).tap()
    expect(page.locator("#place")).to_have_text("Lane")
    page.get_by_role("menuitem", name="Yard walk 1 step").tap()
    tab.expect_room("Yard")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    tab.input.tap()
    page.set_viewport_size({"width": 390, "height": 400})
    expect(page.locator("#pad")).to_be_hidden()
    expect(tab.input).to_be_in_viewport(ratio=1)
    expect(tab.story.locator("p").last).to_be_in_viewport()


def test_a_phone_shows_a_refusal_beside_its_field(server, visit):
    server.create("Ann")
    tab = visit(PHONE)
    tab.page.get_by_role("button", name="Create a character").tap()
    tab.submit("create", "Ann", "sea-salt-77")
    expect(tab.page.get_by_role("alert")).to_contain_text("taken")
    expect(tab.page.get_by_role("alert")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("width", "height"), [(360, 500), (667, 330), (844, 390)])
def test_a_short_screen_keeps_its_pad_and_panes(visit, width, height):
    tab = visit(PHONE).create("Ann")
    page = tab.page
    page.set_viewport_size({"width": width, "height": height})
    expect(page.locator("#pad")).to_be_in_viewport(ratio=0.99)
    for name in ("Self", "Chat", "Map")[: 3 if width < height else 2]:
        page.get_by_role("button", name=name, exact=True).tap()
        pane = page.get_by_role("region", name={"Self": "Character"}.get(name, name))
        assert pane.bounding_box()["height"] > 150


def test_a_pinch_zooms_the_map_and_walks_nowhere(visit):
    tab = visit(PHONE).create("Ann")
    page = tab.page
    tab.send("east")
    page.get_by_role("button", name="Map").tap()
    tile(tab, 1).hover()  # Which waits for it to come to rest.
    box = tile(tab, 1).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen = page.context.new_cdp_session(page)
    for kind, gap in (("touchStart", 60), ("touchMove", 120), ("touchEnd", None)):
        fingers = [{"x": x, "y": y}, {"x": x + gap, "y": y}] if gap else []
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(page.locator("#camera")).to_have_attribute("style", re.compile(r"scale\(1\.6\)"))
    tab.send("inventory")
    tab.expect("You are carrying")
    tab.expect_room("Lane")


def test_a_wide_sign_shrinks_to_fit_a_phone(visit):
    tab = visit(PHONE).create("Ann")
    tab.send("look sign")
    rows = tab.story.locator(".rows")
    expect(rows).to_contain_text("MARKET")
    assert rows.evaluate("rows => rows.scrollWidth <= rows.clientWidth")


def test_a_screen_reader_finds_its_mode_by_keyboard(visit):
    tab = visit().create("Ann")
    tab.page.get_by_role("button", name="screen reader mode").press("Enter")
    tab.send("map")
    tab.expect("You are at Yard. Unexplored: east.")


def test_a_browser_that_blocks_site_data_can_play(visit):
    tab = visit()
    tab.page.add_init_script("""for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get() { throw new Error("blocked"); } });
    }""")
    tab.page.reload()
    tab.create("Ann").expect("Mud, mostly")


def test_theme_and_text_size_are_remembered(visit):
    tab = visit(color_scheme="dark").create("Ann")
    tab.page.get_by_role("button", name="More").click()
    tab.page.get_by_role("button", name="Light theme").click()
    tab.page.get_by_role("button", name="Larger text").click()
    tab.page.reload()
    expect(tab.page.locator("html")).to_have_css("color-scheme", "light")
    expect(tab.story).to_have_css("font-size", "18.7px")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_nothing(visit, device, theme):
    needed(AXE.exists(), "axe-core (npm ci)")
    tab = visit(device, color_scheme=theme)
    page = tab.page
    page.evaluate(AXE.read_text())

    def violations():
        found = page.evaluate("axe.run({ preload: false })")["violations"]
        return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]

    assert not violations()
    tab.create("Ann").send("say hello", "score", "commands", "map", "east", "east")
    tab.story.get_by_role("button", name="A scarecrow leans here.").click()
    assert not violations()
    page.get_by_role("menuitem", name="Kill a scarecrow").click()
    expect(page.locator("#opponent")).to_be_visible()
    for pane in page.locator("#panes button:visible").all():
        pane.click()
        assert not violations()
    page.get_by_role("button", name="More").click()
    assert not violations()
    page.get_by_role("button", name="Search the story").click()
    page.keyboard.type("exits")
    page.locator("#walk-to").dispatch_event("click")
    assert not violations()
    page.keyboard.press("Escape")
    page.locator("#pin").click()
    page.locator("#tool-cue").fill("Hail")
    page.locator("#tool-command").fill("say hail")
    page.keyboard.press("Enter")
    expect(page.locator("#tool-list li")).to_have_count(1)
    assert not violations()
