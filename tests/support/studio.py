"""A builder's tab in a browser, whose link to the server can be cut."""

import os
import re

from playwright.sync_api import expect

from harness.browser import ROOT, Tab, needed

_CUTTABLE = """
window.delayed = [];
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    window.socket = this;
    if (window.link === "down") this.close();
  }
  send(data) {
    const text = new TextDecoder().decode(data);
    const copy = data.slice();
    if (window.link === "slow") return delayed.push({ text, send: () => super.send(copy) });
    super.send(data);
    if (window.link !== "failing" || !/l.i.n.e/.test(text)) return;
    window.link = "up";
    this.close();
  }
};
"""
_SET_LINK = """(state) => {
  window.link = state;
  if (state === "down") socket.close();
  for (const { send } of delayed.splice(0)) send();
}"""


class Studio(Tab):
    def __init__(self, browser, url, device):
        super().__init__(browser, url, device)
        self.page.add_init_script(_CUTTABLE)
        self.page.reload()
        self.root = self.page.locator("#studio")
        self.width = device["viewport"]["width"]

    def link(self, state):
        """`down`, `up`, `slow` or `failing`.

        A slow link holds all that the page sends. A failing one delivers the next edit, and loses
        its answer.
        """
        self.page.evaluate(_SET_LINK, state)

    def field(self, path):
        return self.root.locator(f'[name="{path}"]')

    def group(self, name):
        return self.root.get_by_role("group", name=name, exact=True)

    def open(self, entry, name):
        self.send(f"form {entry}")
        self.expect_form(name)

    def expect_form(self, name):
        expect(self.field("name")).to_have_value(name)

    def shows(self, text):
        expect(self.root).to_contain_text(text)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def unfold(self, text):
        self.root.locator("summary", has_text=text).click()

    def answer(self, action, closes=True, **fields):
        dialog = self.page.locator("dialog.builder").last
        for name, value in fields.items():
            control = dialog.locator(f"[name={name}]")
            is_menu = control.evaluate("node => node.tagName") == "SELECT"
            (control.select_option if is_menu else control.fill)(value)
        dialog.get_by_role("button", name=action).click()
        if closes:
            expect(self.page.locator("dialog.builder")).to_have_count(0)
        return dialog

    def change(self, path, value):
        self.field(path).fill(value)
        self.field(path).blur()

    def settle(self):
        """Waits until every edit has been answered."""
        expect(self.root).not_to_have_class(re.compile("saving"))

    def review(self, title):
        """Checks the page with axe, and that no button is off its edge.

        With SCREENSHOTS set to a folder, leaves a picture there.
        """
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{title}-{self.width}.png")
        axe = ROOT / "node_modules" / "axe-core" / "axe.min.js"
        needed(axe.exists(), "axe-core")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(axe.read_text())
        violations = self.page.evaluate("axe.run('.builder')")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []
        edges = "all => Math.max(...all.map(each => each.getBoundingClientRect().right))"
        assert self.root.locator("button").evaluate_all(edges) <= self.width
        tops = self.root.locator("nav button").evaluate_all("all => all.map(b => b.offsetTop)")
        assert len(set(map(tops.count, tops))) == 1, "the rows of tabs are uneven"
