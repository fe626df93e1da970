"""Building in Chromium. All the tests share one server, and each has a copy of the mill."""

import re

import pytest
from playwright.sync_api import expect

from harness.browser import DESKTOP, PHONE, chromium
from harness.server import Server, wait_until
from mudserv.importers import read_world
from tests.support.site import write_world
from tests.support.studio import Studio

pytestmark = pytest.mark.soak

on_both = pytest.mark.parametrize("tab", ["desktop", "phone"], indirect=True)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forms")
    with Server(folder / "home", "--world", write_world(folder / "world")) as running:
        running.world = folder / "world"
        yield running


@pytest.fixture(scope="module")
def bob(server):
    """Another builder, over telnet."""
    client = server.create("Bob")
    server.mudserv("staff", "Bob", "owner")
    return client


@pytest.fixture(scope="module")
def tabs(server, bob):
    with chromium() as browser:
        made = {}

        def tab(size):
            if size not in made:
                name, device = {"desktop": ("Ann", DESKTOP), "phone": ("Pia", PHONE)}[size]
                made[size] = Studio(browser, server.url, device).create(name)
                made[size].name = name
                expect(made[size].page.locator("#build")).to_have_count(0)
                server.mudserv("staff", name, "admin")
                expect(made[size].page.locator("#build")).to_have_count(1)
            return made[size]

        yield tab


@pytest.fixture
def mill(bob):
    """The first number of a new copy of the mill: its yard, its miller and his bun."""
    said = bob.command("zedit 2 copy", re.compile(r"to zone \d+\."))
    return 100 * int(re.findall(r"\d+", said)[-1])


@pytest.fixture
def tab(request, tabs, mill):
    tab = tabs(getattr(request, "param", "desktop"))
    tab.send(f"goto {mill}", "reveal", "form")
    expect(tab.field("pick room")).to_have_value(str(mill))
    yield tab
    assert tab.faults == []


def in_file(server, mill, holds):
    def zone():
        return next((z for z in read_world(server.world).source.zones if z.id == mill // 100), None)

    wait_until(lambda: (found := zone()) and holds(found), "the zone's file")


def test_rooms_are_dug_and_linked_on_the_map(tab, mill):
    page = tab.page
    tab.press("Stop building")
    page.get_by_role("button", name="Build", exact=True).click()
    page.locator(".handle[data-way=east]").click()
    tab.answer("Dig", name="Pond")
    page.locator(f'[data-room="{mill + 3}"]').click()
    tab.expect_form("Pond")
    page.locator(".handle[data-way=north]").click()
    tab.answer("Dig", name="<b>Weir</b>")
    page.locator(f'[data-room="{mill + 4}"]').click()
    tab.expect_form("<b>Weir</b>")
    page.locator(".handle.link[data-way=west]").click()
    expect(tab.group("Exits")).to_contain_text("westMill Floor")


def test_forms_reach_texts_flags_lists_and_nested_fields(server, tab, mill):
    long_text = "word " * 1500
    tab.change("description", long_text)
    tab.press("dark")
    expect(tab.field("flags dark")).to_have_attribute("aria-pressed", "true")
    tab.press("Add to details")
    tab.answer("Add", keywords="old pump", text='It says "no".')
    tab.press("Item")
    tab.expect_form("a bun")
    tab.press("Add to weapon")
    tab.answer("Add", damage="1d4")
    tab.change("weapon.attack", "thump")

    def holds(zone):
        yard, weapon = zone.rooms[0], zone.items[0].weapon
        if weapon and weapon.attack == "thump":
            assert yard.description.split() == long_text.split() and yard.flags == {"dark"}
            assert max(map(len, yard.description.split("\n"))) <= 96
            return yard.details[0].text == 'It says "no".'
        return False

    in_file(server, mill, holds)


def test_two_builders_do_not_overwrite_each_other(tab, bob, mill):
    tab.field("name").fill("Mine")
    bob.command(f"redit {mill} name=Theirs healing=7", "changed name")
    expect(tab.field("healing")).to_have_value("7")
    expect(tab.field("name")).to_be_focused()
    tab.field("name").blur()
    tab.shows("Bob changed this meanwhile. It now says: Theirs")
    tab.expect_form("Mine")
    tab.review("conflict")
    tab.press("Save mine")
    tab.expect_room("Mine")


def test_a_stale_or_doubled_click_removes_no_other_reset(tab, bob, mill):
    zone = mill // 100
    for room in (mill, mill + 1):
        bob.command(f"oedit {mill} place {room}", "placed")
    tab.open(f"zone {zone}", "Mill")
    rows = tab.group("Resets").locator("summary")
    tab.button("Remove reset 3").dblclick(delay=150)
    tab.settle()
    expect(rows).to_have_count(4)
    tab.link("down")
    bob.command(f"zedit {zone} drop 3", "dropped")
    tab.press("Remove reset 3")
    tab.link("up")
    tab.shows("Bob changed this meanwhile")
    expect(rows).to_have_count(3)
    expect(rows.last).to_contain_text("a bun · Mill Floor")


def test_a_typed_form_is_not_undone_by_a_refresh_that_was_on_its_way(tab, bob, mill):
    tab.link("slow")
    tab.send(f"form zone {mill // 100}")
    bob.command(f"redit {mill} name Theirs", "changed name")
    tab.page.wait_for_function("() => delayed.some((data) => /e.d.i.t/.test(data.text))")
    tab.link("up")
    tab.expect_room("Theirs")
    tab.send("say done")
    tab.expect('You say, "done"')
    tab.expect_form("Mill")


def test_an_edit_outlasts_a_dropped_link_and_is_made_once(tab):
    tab.link("down")
    tab.change("name", "Offline")
    tab.shows("1 change is not saved yet")
    tab.link("up")
    tab.expect_room("Offline")
    tab.settle()
    tab.link("failing")
    tab.press("Copy")
    expect(tab.group("History")).to_contain_text("Copied room")
    assert tab.page.evaluate("window.link") == "up"
    expect(tab.field("pick room").locator("option")).to_have_count(4)


def test_text_in_progress_outlasts_a_reload_and_its_rooms_deletion(tab, bob, mill):
    tab.field("description").fill("Half a sente")
    tab.page.reload()
    expect(tab.field("description")).to_have_value("Half a sente")
    tab.field("description").fill("Half a sentence")
    bob.command(f"redit {mill} delete", "deleted")
    stray = tab.root.locator(".tray textarea")
    expect(stray).to_have_value("Half a sentence")
    tab.press("Open")
    tab.shows("This room has been deleted")
    tab.review("deleted")
    tab.group("History").get_by_role("button").first.click()
    expect(tab.field("description")).to_have_value("Half a sentence")
    tab.press("Save mine")
    tab.settle()
    bob.command(f"redit {mill}", "Half a sentence")


def test_a_draft_is_sent_when_the_form_moves_on(tab, mill):
    tab.field("name").fill("Left behind")
    other = tab.page.locator(f'[data-room="{mill + 1}"]')
    other.dispatch_event("pointerdown", {"bubbles": True})
    other.dispatch_event("pointerup", {"bubbles": True})
    tab.expect_form("Mill Floor")
    tab.expect_room("Left behind")


@on_both
def test_undo_and_redo_keep_to_the_entry_on_show(tab, mill):
    for name in ("One", "Two"):
        tab.change("name", name)
        tab.expect_room(name)
    tab.send(f"medit {mill} name Dusty")
    for press, name in (("Undo", "One"), ("Undo", "Mill Yard"), ("Redo", "One"), ("Redo", "Two")):
        tab.press(press)
        tab.expect_form(name)
    expect(tab.button("Redo")).to_be_disabled()
    expect(tab.group("History")).to_contain_text(f"Changed name of room {mill}{tab.name}, just now")
    tab.press("Mob")
    tab.expect_form("Dusty")


@on_both
def test_a_new_zone_is_picked_built_in_and_entered(tab, mill):
    tab.press("Zone")
    tab.expect_form("Mill")
    tab.press("New…")
    tab.answer("Make", name="Eel Marsh")
    tab.expect_form("Eel Marsh")
    marsh = tab.field("pick zone").input_value()
    tab.press("Mob")
    tab.answer("Make", name="an eel")
    expect(tab.field("pick mob")).to_have_value(f"{marsh}00")
    tab.press("Copy")
    expect(tab.field("pick mob")).to_have_value(f"{marsh}01")
    tab.change("name", "a heron")
    expect(tab.field("keywords")).to_have_value("heron")
    tab.field("pick zone").select_option(str(mill // 100))
    tab.expect_form("Mill")
    tab.field("pick zone").select_option(marsh)
    tab.expect_form("Eel Marsh")
    tab.press("Go there")
    tab.expect_room("Eel Marsh")
    expect(tab.field("pick room")).to_be_visible()
    expect(tab.button("Undo")).to_be_disabled()
    tab.press("Link…")
    tab.page.locator("dialog [name=room]").fill("green")
    expect(tab.page.locator('#room-names [value="The Green (100)"]')).to_have_count(1)
    tab.answer("Link", direction="up" if tab.name == "Ann" else "down")
    expect(tab.group("Exits")).to_contain_text("The Green")


@on_both
def test_a_door_is_one_thing_with_two_sides(tab, bob, mill):
    tab.unfold("north")
    tab.press("Add a door")
    tab.answer("Hang it", name="iron gate", state="locked", key="bun")
    expect(tab.field("exits.north.door.key")).to_have_value(f"a bun ({mill})")
    tab.change("exits.north.keywords", "oak door")
    tab.shows("oak door, locked")
    tab.field("exits.north.door.state").select_option("closed")
    tab.shows("oak door, closed")
    tab.field("exits.north.door.key").scroll_into_view_if_needed()
    tab.review("door")
    tab.open(f"room {mill + 1}", "Mill Floor")
    tab.shows("oak door, closed")
    tab.unfold("south")
    expect(tab.field("exits.south.door.key")).to_have_value(f"a bun ({mill})")
    bob.command(f"redit {mill + 1} remove exits.south.door.key", "changed")
    tab.press("Zone")
    expect(tab.group("Resets")).to_contain_text("door · Mill Floor · south · closed")
    tab.press("Check")
    finding = tab.group("Check").get_by_role("button", name="does not fit its other side")
    expect(finding).to_be_visible()
    tab.review("check")
    finding.click()
    tab.expect_form("Mill Yard")
    tab.press("Close the check")


@on_both
def test_a_mob_is_placed_and_armed_and_its_resets_are_reordered(tab, mill):
    tab.press("Item")
    tab.expect_form("a bun")
    tab.press("New…")
    tab.answer("Make", name="a flail", kind="weapon")
    tab.press("Mob")
    expect(tab.group("Carries")).to_contain_text("a bun")
    tab.press("Add to stands in")
    tab.answer("Add", room="yard")
    tab.press("Remove Mill Floor")
    tab.press("Add to wears")
    dialog = tab.answer("Add", closes=False, item="sack")
    expect(dialog).to_contain_text("has no slot to be worn in")
    tab.review("refused")
    tab.answer("Add", item="flail")
    expect(tab.group("Wears")).to_contain_text("a flail · wield")
    tab.group("Wears").scroll_into_view_if_needed()
    tab.review("mob")
    tab.send("look miller")
    tab.expect("a flail")
    tab.press("Zone")
    tab.press("Move reset 2 up")
    rows = [re.compile(each) for each in ("mob · the miller", "a bun", "a flail", "a sack")]
    expect(tab.group("Resets").locator("summary")).to_have_text(rows)
    tab.review("resets")


@on_both
def test_a_quests_goal_and_target_are_chosen_in_either_order(tab, mill):
    tab.press("Quest")
    tab.answer("Make", name="Lunch")
    expect(tab.field("draft")).to_be_checked()
    tab.change("target", "miller")
    expect(tab.field("goal")).to_have_value("kill_mob")
    tab.field("goal").select_option("deliver_item")
    tab.answer("Set the goal", item="sack")
    expect(tab.field("target")).to_have_value(f"a sack (item {mill + 1})")
    expect(tab.field("goal")).to_have_value("deliver_item")
    tab.change("giver", "nobody")
    tab.shows("Nothing here has the name “nobody”")
    tab.change("giver", "miller")
    expect(tab.field("giver")).to_have_value(f"the miller ({mill})")
    tab.change("gold", "10 20")
    expect(tab.root.get_by_text("'10 20' is not a whole number")).to_be_in_viewport()
    expect(tab.field("gold")).to_have_value("10 20")
    tab.review("quest")
    tab.press("Discard")
    expect(tab.field("gold")).to_have_value("")


def test_a_recipe_is_made_of_items_chosen_by_name(tab, mill, bob):
    tab.press("Recipe")
    tab.answer("Make", name="Buns")
    expect(tab.field("draft")).to_be_checked()
    tab.change("makes", "bun")
    expect(tab.field("makes")).to_have_value(f"a bun ({mill})")
    tab.change("seconds", "9")
    tab.settle()
    bob.command(f"recedit {mill}", re.compile(r"seconds +9"))


@on_both
def test_a_script_starts_from_an_example_and_a_line_that_is_no_command_is_marked(tab):
    tab.press("Trigger")
    tab.answer("Make", name="Hello")
    tab.press("Examples…")
    tab.answer("Use it", example="A mob answers a word")
    expect(tab.field("argument")).to_have_value("treasure gold")
    tab.change("script", "say Hello.\nGood morning, sir.\nsmile")
    tab.shows("Line 2: there is no command 'good'.Good morning, sir.")
    expect(tab.field("script")).to_have_css("background-image", re.compile("gradient"))
    tab.review("script")


def test_the_form_follows_the_builder_and_is_read_only_outside_their_zones(server, tab, mill):
    tab.send(f"assign ann {mill // 100}", "redit name Typed")
    tab.expect_form("Typed")
    server.mudserv("staff", "Ann", "builder")
    try:
        tab.send("goto 100")
        tab.expect_form("The Green")
        expect(tab.field("name")).to_be_disabled()
        expect(tab.page.locator(".handle")).to_have_count(0)
    finally:
        server.mudserv("staff", "Ann", "admin")
