"""Building in Chromium, against a real server."""

import pytest
from playwright.sync_api import expect

from harness.browser import ROOT, Tab, chromium, needed
from harness.server import Server
from mudserv.importers import load_world
from tests.support.site import write_world


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def studio(browser, tmp_path):
    with Server(tmp_path / "home", "--world", write_world(tmp_path / "world")) as server:
        tab = Studio(browser, server.url).create("Ann")
        tab.server, tab.root = server, tmp_path / "world"
        expect(tab.page.locator("#build")).to_have_count(0)
        server.mudserv("staff", "Ann", "admin")
        tab.send("goto 200")
        tab.expect_room("Mill Yard")
        tab.page.get_by_role("button", name="Build").click()
        tab.expect_form("Mill Yard")
        yield tab
        tab.page.context.close()
        assert tab.faults == []


class Studio(Tab):
    def field(self, path):
        return self.page.locator(f'#studio [name="{path}"]')

    def expect_form(self, name):
        expect(self.field("name")).to_have_value(name)

    def press(self, name):
        self.page.locator("#studio").get_by_role("button", name=name, exact=True).click()

    def answer(self, action, **fields):
        dialog = self.page.get_by_role("dialog")
        for name, value in fields.items():
            control = dialog.locator("label", has_text=name).locator("input, select, textarea")
            is_menu = control.evaluate("node => node.tagName") == "SELECT"
            (control.select_option if is_menu else control.fill)(value)
        dialog.get_by_role("button", name=action).click()

    def change(self, path, value, edit):
        self.field(path).fill(value)
        self.field(path).blur()
        self.expect(edit)

    def zone(self):
        assert self.server.stop() == 0
        return load_world(self.root).zones[1]


def test_rooms_are_dug_and_linked_on_the_map(studio):
    page = studio.page
    page.locator(".handle[data-way=east]").click()
    studio.answer("Dig", Name="Pond")
    page.locator('[data-room="203"]').click()
    studio.expect_form("Pond")
    page.locator(".handle[data-way=north]").click()
    studio.answer("Dig", Name="<b>Weir</b>")
    page.locator('[data-room="204"]').click()
    studio.expect_form("<b>Weir</b>")
    page.locator(".handle.link[data-way=west]").click()
    studio.expect("linked room 204 west to room 201")
    expect(page.locator("#studio summary", has_text="Mill Floor")).to_be_visible()
    studio.press("Door…")
    studio.answer("Hang a door", Direction="west", Name="hatch")
    studio.expect("hung the hatch")
    studio.press("Undo")
    studio.expect("undid edit 4")
    page.context.close()
    weir = studio.zone().rooms[-1]
    assert {d: (way.to, way.door) for d, way in weir.exits.items()} == {
        "south": (203, None),
        "west": (201, None),
    }


def test_forms_reach_texts_flags_lists_and_nested_fields(studio):
    long_text = "word " * 1500
    studio.change("description", long_text, "Edit 1:")
    studio.press("dark")
    expect(studio.field("flags dark")).to_have_attribute("aria-pressed", "true")
    studio.press("Add to details")
    studio.answer("Add", Keywords="old pump", Text='It says "no".')
    studio.expect("Edit 3:")
    studio.press("Item")
    studio.expect_form("a bun")
    studio.press("Add to weapon")
    studio.answer("Add", Damage="1d4")
    studio.change("weapon.attack", "thump", "Edit 5:")
    studio.press("Zone")
    studio.press("Add to resets")
    studio.answer("Next", Step="item")
    studio.answer("Add", Item="200", Room="202")
    studio.expect("Edit 6:")
    studio.press("Trigger")
    studio.answer("Make", Name="Hello")
    studio.expect_form("Hello")
    studio.change("script", "if 1\n  say hi", "Edit 8:")
    expect(studio.page.get_by_role("alert").filter(has_text="if has no end")).to_be_visible()
    studio.page.context.close()
    zone = studio.zone()
    yard = zone.rooms[0]
    assert yard.description.split() == long_text.split() and yard.flags == {"dark"}
    assert max(map(len, yard.description.split("\n"))) <= 96
    assert yard.details[0].text == 'It says "no".' and zone.items[0].weapon.attack == "thump"
    assert zone.resets[-1].room == 202 and zone.triggers[0].script == "if 1\n  say hi\n"


def test_a_refused_value_stays_in_its_field_and_a_draft_outlasts_a_refresh(studio):
    studio.change("healing", "lots", "not a whole number")
    expect(studio.page.locator("[data-path=healing] [role=alert]")).to_be_visible()
    expect(studio.field("healing")).to_have_value("lots")
    studio.field("name").fill("Half typ")
    studio.field("flags lit").dispatch_event("click")
    expect(studio.field("flags lit")).to_have_attribute("aria-pressed", "true")
    studio.expect_form("Half typ")
    studio.field("name").blur()
    studio.expect_room("Half typ")
    studio.field("name").fill("Left behind")
    other = studio.page.locator('[data-room="201"]')
    other.dispatch_event("pointerdown", {"bubbles": True})
    other.dispatch_event("pointerup", {"bubbles": True})
    studio.expect_form("Mill Floor")
    studio.expect_room("Left behind")


def test_the_form_follows_the_builder_and_is_read_only_outside_their_zones(studio):
    studio.send("assign ann 2", "redit name Typed")
    studio.expect_form("Typed")
    studio.server.mudserv("staff", "Ann", "builder")
    studio.send("west")
    studio.expect_form("The Green")
    expect(studio.field("name")).to_be_disabled()
    expect(studio.page.locator(".handle")).to_have_count(0)


def test_the_form_is_accessible(studio):
    axe = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    needed(axe.exists(), "axe-core")
    studio.page.locator("#studio summary").first.click()
    studio.page.evaluate(axe.read_text())
    violations = studio.page.evaluate("axe.run()")["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []
