"""Real clients for the web port: a tab in Chromium, and a bare WebSocket."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from harness.server import PASSWORD
from mudserv.comm import In, Out

ROOT = Path(__file__).resolve().parents[1]
WORLD = Path(__file__).parent / "farm"
TIMEOUT = 60

DESKTOP = {"viewport": {"width": 1360, "height": 850}}
PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True}

_QUIET = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)


def needed(found, what):
    """Skips the test for want of a tool, except in CI, which must have them all."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


@contextmanager
def chromium():
    program = needed(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    expect.set_options(timeout=TIMEOUT * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET)


class Tab:
    """The page, in a browser profile of its own. `faults` are its errors and policy violations."""

    def __init__(self, browser, url, device=DESKTOP, **options):
        self.page = page = browser.new_context(**device, **options).new_page()
        page.set_default_timeout(TIMEOUT * 1000)
        self.faults = []
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        page.goto(url)
        self.story = page.locator("#story")
        self.input = page.locator("#command")

    def create(self, name, class_name="", **answers):
        self.page.get_by_role("button", name="Create a character").click()
        for key, answer in ({"class": class_name} if class_name else answers).items():
            self.page.locator(f"#questions input[name={key}][value={answer}]").check()
        return self._enter("create", name)

    def log_in(self, name):
        return self._enter("login", name)

    def submit(self, form, name, password):
        form = self.page.locator(f"#{form}")
        form.get_by_label("Name").fill(name)
        for field in form.locator("[type=password]").all():
            field.fill(password)
        form.get_by_label("Password").press("Enter")

    def send(self, *lines):
        for line in lines:
            self.input.fill(line)
            self.input.press("Enter")

    def expect(self, text):
        expect(self.story).to_contain_text(text)

    def expect_room(self, name):
        expect(self.page.locator("#place")).to_have_text(name)

    def _enter(self, form, name):
        self.submit(form, name, PASSWORD)
        expect(self.page.locator("#name")).to_have_text(name)
        return self


class Socket:
    """Knows the table, and looks for text in what follows without parsing it."""

    def __init__(self, port, **options):
        address = f"ws://127.0.0.1:{port}/ws"
        self.raw = connect(address, subprotocols=["comm"], proxy=None, **options).__enter__()
        self.heard = b""
        self.count = 0
        table = In(self.receive())
        assert table.unpack_int8u() == 0
        entries = [
            (table.unpack_int8u(), table.unpack_string()) for _ in range(table.unpack_int16u())
        ]
        self.codes = {name: code for code, name in entries}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.raw.close()

    def out(self, name):
        return Out().pack_int8u(self.codes[name])

    def send(self, *commands):
        self.raw.send(b"".join(map(bytes, commands)))

    def type(self, *lines):
        self.send(*[self.out("command").pack_long_string(line) for line in lines])

    def create(self, name):
        self.type(f"create {name} {PASSWORD}")
        self.expect("Exits")
        return self

    def receive(self):
        message = self.raw.recv(TIMEOUT)
        self.heard += message
        self.count += 1
        return message

    def expect(self, text):
        while text.encode("utf-16-le") not in self.heard:
            self.receive()

    def closing(self):
        """The code and reason with which the server closes it."""
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd.code, closed.rcvd.reason
