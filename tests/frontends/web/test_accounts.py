"""Several characters, in the page."""

from playwright.sync_api import expect

from harness.server import PASSWORD


def test_a_character_is_added_switched_to_by_tap_resumed_and_deleted(visit):
    tab = visit().create("Ann")
    page, name = tab.page, tab.page.locator("#name")
    tab.send("account add Bob", *[""] * 5)
    expect(name).to_have_text("Bob")

    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Your characters").click()
    tab.expect("Bob, playing")
    tab.story.get_by_role("button", name="Ann", exact=True).last.click()
    page.get_by_role("menuitem", name="switch Ann").click()
    expect(name).to_have_text("Ann")

    page.reload()
    expect(name).to_have_text("Ann")
    tab.send("account delete bob")
    expect(page.locator("#game [type=password]")).to_be_focused()
    page.keyboard.type(PASSWORD + "\n")
    tab.expect("Bob is deleted")
    expect(tab.story).not_to_contain_text(PASSWORD)
