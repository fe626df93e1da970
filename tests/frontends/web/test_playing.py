"""An evening at the page, by mouse and by thumb."""

import gzip
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness.browser import DESKTOP, PHONE
from mudserv.frontends.web.pages import STATIC

pytestmark = pytest.mark.soak

both = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
PAUSE = 350
"""Milliseconds after which a second click in one place is not a double click."""


def press(target):
    target.page.wait_for_timeout(PAUSE)
    target.tap() if target.page.viewport_size == PHONE["viewport"] else target.click()


def choose(tab, thing, action):
    press(thing)
    press(tab.page.get_by_role("menuitem", name=action))


def in_bar(tab, name):
    return tab.page.locator("#actions").get_by_role("button", name=name)


def in_story(tab, name):
    return tab.story.get_by_role("button", name=name).last


def open_pane(tab, name):
    if (toggle := tab.page.locator("#panes").get_by_role("button", name=name)).is_visible():
        toggle.click()


def more(tab, name):
    tab.page.get_by_role("button", name="More").click()
    tab.page.get_by_role("button", name=name).click()


def keep_tool(tab, kind, cue, command=None):
    page = tab.page
    page.get_by_label("Kind").select_option(kind)
    page.locator("#tool-cue").press(cue) if kind == "key" else page.locator("#tool-cue").fill(cue)
    if command:
        page.locator("#tool-command").fill(command)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#tool-list")).to_contain_text(cue)


def test_a_double_tap_leaves_the_menu_open(server, visit):
    tab = visit(PHONE).create("Ann")
    server.as_staff("transfer Ann 20")
    knife, item = in_story(tab, "A gutting knife"), tab.page.get_by_role("menuitem").first
    knife.tap()
    expect(item).to_be_visible()
    # However slow the machine, the next tap is then the second of a pair.
    knife.evaluate("""() => addEventListener("click", (event) => {
      Object.defineProperty(event, "detail", { value: 2 });
    }, { capture: true, once: true })""")
    knife.tap()
    expect(item).to_be_visible()


@both
def test_a_mage_shops_fights_loots_and_rests_without_typing(server, visit, device):
    tab = visit(device).create("Ann", "mage")
    sheet = tab.page.locator("#sheet")
    server.as_staff("transfer Ann 20", "set Ann gold 50", "at 21 set mouse health 60")
    press(in_bar(tab, "Quests"))
    press(in_story(tab, "Vermin"))
    choose(tab, in_story(tab, "A gutting knife"), "Get a gutting knife")
    press(in_bar(tab, "Wares"))
    press(in_story(tab, "a sack"))
    open_pane(tab, "Self")
    choose(tab, sheet.get_by_role("button", name="a straw hat"), "Put a straw hat in a sack")
    tab.expect("You put a straw hat in a sack")
    choose(tab, sheet.get_by_role("button", name="knife"), "Value a gutting knife")
    tab.expect("would fetch")
    choose(tab, sheet.get_by_role("button", name="knife"), "Sell a gutting knife")
    tab.expect("You sell")
    open_pane(tab, "Self")
    press(tab.page.locator("#pad").get_by_role("button", name="east", exact=True))
    server.as_staff("force Ann toggle autoloot off", "advance Ann 3")
    choose(tab, in_story(tab, "A mouse"), "Magic missile a mouse")
    tab.expect("magic missile")
    server.as_staff("at 21 slay mouse")
    press(in_bar(tab, "Loot"))
    tab.expect("a turnip")
    server.as_staff("set Ann mana 1")
    press(in_bar(tab, "Rest"))
    press(in_bar(tab, "Stand"))
    expect(in_bar(tab, "Rest")).to_be_visible()


def test_the_bar_offers_a_spell_with_its_target_and_cost(server, visit):
    tab = visit(PHONE).create("Ann", "mage")
    server.as_staff("transfer Ann 3")
    choose(tab, in_story(tab, "A scarecrow"), "Kill a scarecrow")
    expect(in_bar(tab, "Magic missile a scarecrow")).to_contain_text("mana")
    press(in_bar(tab, "Magic missile"))
    tab.expect("cast 'magic missile' scarecrow")


@both
def test_triggers_buttons_and_keys_follow_the_player_to_another_device(server, visit, device):
    first = visit(device).create("Ann")
    press(in_bar(first, "Pin a button"))
    keep_tool(first, "button", "Greet", "say hello; say again")
    keep_tool(first, "send", '^* tells you, "ping', "tell $1 pong")
    keep_tool(first, "gag", "dull")
    keep_tool(first, "highlight", "treasure")
    keep_tool(first, "chime", "treasure")
    keep_tool(first, "key", "F2", "east")
    keep_tool(first, "gag", "pong")
    first.page.get_by_role("button", name="Remove pong").click()
    expect(first.page.locator("#tool-list li")).to_have_count(6)

    tab = visit(device).log_in("Ann")
    tab.page.evaluate("""() => Object.assign(OscillatorNode.prototype, {
      start() { window.rang = true; }, stop() {},
    }) && null""")
    bob = server.create("Bob")
    press(in_bar(tab, "Greet"))
    bob.expect("again")
    bob.send("say dull", "say treasure")
    bob.command("tell Ann ping", "pong")
    expect(tab.story.locator(".highlight")).to_have_text('Bob says, "treasure"')
    expect(tab.story).not_to_contain_text("dull")
    assert tab.page.evaluate("window.rang")
    tab.page.keyboard.press("F2")
    tab.expect_room("Lane")


def test_a_loop_of_triggers_stops_itself(visit):
    tab = visit().create("Ann")
    more(tab, "Triggers")
    keep_tool(tab, "send", "You are carrying", "inventory; inventory; inventory")
    tab.page.get_by_role("button", name="Done").click()
    tab.send("inventory")
    tab.expect("sending too fast")


@both
def test_the_story_can_be_searched_and_saved(visit, device):
    tab = visit(device).create("Ann")
    page = tab.page
    tab.send("emote hides a Needle.", *["look"] * 12, "emote finds a needle.")
    tab.expect("Ann finds")
    more(tab, "Search the story")
    page.keyboard.type("ann hides a needle")
    expect(page.locator("#find-count")).to_have_text("1 of 1")
    expect(tab.story.locator(".found")).to_be_in_viewport()
    page.locator("#find-words").fill("needle")
    page.keyboard.press("Enter")
    expect(page.locator("#find-count")).to_have_text("3 of 4")
    with page.expect_download() as saving:
        more(tab, "Save the story")
    assert "> emote hides a Needle.\n" in Path(saving.value.path()).read_text()


@both
def test_talk_survives_a_reload_and_only_that_of_others_is_unread(server, visit, device):
    tab = visit(device).create("Ann")
    page = tab.page
    page.locator("#channels button", has_text="say").dispatch_event("click")
    tab.send("newbie mine", "shout mine too")
    tab.expect("You shout")
    server.create("Bob").send("tell Ann psst", "gossip news")
    tab.expect("news")
    expect(page.locator("#unread")).to_have_text("2")
    page.reload()
    open_pane(tab, "Chat")
    for words in ("mine", "psst", "news"):
        expect(page.get_by_role("tabpanel").get_by_text(words).first).to_be_attached()


def test_a_tell_below_a_pane_that_is_scrolled_back_is_unread(server, visit):
    tab = visit().create("Ann")
    bob, talk = server.create("Bob"), tab.page.locator("#talk")
    bob.send(*[f"say line {number}." for number in range(40)])
    expect(talk.get_by_text("line 39.")).to_be_in_viewport()
    talk.evaluate("pane => new Promise((done) => { pane.onscroll = done; pane.scrollTop = 0; })")
    bob.send("tell Ann psst")
    tells = tab.page.get_by_role("tab", name="tell")
    expect(tells).to_have_text("tell1")
    talk.evaluate("pane => { pane.scrollTop = pane.scrollHeight; }")
    expect(tells).to_have_text("tell")


def test_every_tab_and_badge_is_in_sight_at_any_width(server, visit):
    tab = visit().create("Ann")
    page = tab.page
    page.get_by_role("tab", name="say").click()
    server.create("Bob").send(
        *[f"{verb} hi" for verb in ("gossip", "newbie", "auction", "shout", "tell Ann")]
    )
    expect(page.get_by_role("tab", name="tell")).to_have_text("tell1")
    for width in (1280, 1100):
        page.set_viewport_size({"width": width, "height": 720})
        for each in page.get_by_role("tab").all():
            expect(each).to_be_in_viewport(ratio=0.99)
    open_pane(tab, "Self")
    expect(page.locator("#unread")).to_be_in_viewport()


def test_a_tell_notifies_a_player_who_has_asked_and_is_looking_elsewhere(server, visit):
    tab = visit(permissions=["notifications"]).create("Ann")
    page = tab.page
    page.evaluate("""() => {
      document.hasFocus = () => false;
      Object.defineProperty(Notification, "permission", { value: "granted" });
      window.shown = [];
      ServiceWorkerRegistration.prototype.showNotification = (_, { body }) => shown.push(body);
    }""")
    bob = server.create("Bob")
    bob.send("tell Ann unasked")
    tab.expect("unasked")
    more(tab, "Notify me")
    expect(page.locator("#notify")).to_have_attribute("aria-pressed", "true")
    bob.send("say aloud", "page Ann wake up")
    while not (shown := page.evaluate("shown")):
        page.wait_for_timeout(20)
    assert shown == ['Bob pages you: "wake up"']


def test_it_can_be_installed(visit):
    page = visit(PHONE).page
    tools = page.context.new_cdp_session(page)
    manifest = tools.send("Page.getAppManifest")
    assert not manifest["errors"] and '"Test & <Co>"' in manifest["data"]
    errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in errors} <= {"in-incognito"}


@both
def test_logging_out_leaves_nothing_and_a_page_that_was_left_is_inert(server, visit, device):
    tab = visit(device).create("Ann")
    page = tab.page
    more(tab, "Log out")
    expect(page.get_by_role("button", name="Log in", exact=True)).to_be_visible()
    expect(tab.story).to_be_empty()
    assert "Ann" not in server.create("Bob").command("who", "on-line")
    tab.log_in("Ann").send("quit")
    expect(page.locator("#pad")).to_have_attribute("inert", "")
    expect(page.locator("#pad")).to_have_css("opacity", "0.35")
    expect(page.locator("#actions")).to_be_hidden()


@both
def test_a_room_is_found_by_name_and_a_walk_announces_only_names(visit, device):
    tab = visit(device).create("Ann")
    page = tab.page
    tab.send("east", "east", "up", "down", "west", "west")
    tab.expect("Loft")
    tab.expect_room("Yard")
    open_pane(tab, "Map")
    page.get_by_role("button", name="Walk to").click()
    page.get_by_label("Find a room").fill("lof")
    expect(page.locator("#place-list button")).to_have_text(
        ["Loft 3 steps", "Look farther for lof"]
    )
    page.keyboard.press("Enter")
    tab.expect_room("Loft")
    expect(tab.story.locator("p", has_text="A scarecrow").last).to_have_attribute(
        "aria-live", "off"
    )
    expect(tab.story.locator("h2[aria-live=off]")).to_have_count(0)
    expect(tab.story.locator("p", has_text="A straw hat").last).not_to_have_attribute(
        "aria-live", "off"
    )


@pytest.mark.parametrize(("width", "percent"), [(320, 100), (390, 200), (1360, 200)])
def test_text_size_scales_everything_and_the_gauges_stay_whole(visit, width, percent):
    tab = visit(PHONE if width < 500 else DESKTOP).create("Ann")
    page = tab.page
    page.set_viewport_size({"width": width, "height": 780})
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Larger text").evaluate(
        "(button, times) => { while (times--) button.click(); }", (percent - 100) // 10
    )
    page.keyboard.press("Escape")
    expect(page.locator("#gauges [data-pool=health]")).to_have_css(
        "font-size", f"{12 * percent // 100}px"
    )
    for each in page.locator("#gauges .gauge:visible > *, #pad, #command, #to-more").all():
        expect(each).to_be_in_viewport(ratio=0.99)
        assert each.evaluate("it => it.scrollWidth <= it.clientWidth")
    assert tab.story.bounding_box()["height"] > 200


def test_who_lines_up(server, visit):
    tab = visit(PHONE).create("Ann", "mage")
    server.create("Bob", "warrior")
    tab.send("who")
    tab.expect("on-line")
    starts = [
        tab.story.get_by_text(name, exact=True).last.bounding_box()["x"] for name in ("Ann", "Bob")
    ]
    assert starts[0] == pytest.approx(starts[1], abs=0.5)


def test_the_page_is_light():
    sizes = [len(gzip.compress(path.read_bytes())) for path in STATIC.iterdir()]
    assert sum(sizes) < 150_000
