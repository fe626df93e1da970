"""The example in docs/comm.md, in a real browser."""

import re
import runpy
from concurrent.futures import ThreadPoolExecutor

import pytest_twisted
from playwright.sync_api import expect
from twisted.internet import reactor
from twisted.internet.task import deferLater

from harness.browser import ROOT, WORLD, Tab, chromium
from mudserv.engine.world.rulebook import Declaration
from mudserv.frontends.web import WebFactory, WebSettings
from mudserv.importers import load_world
from mudserv.server.net.limiter import ConnectionLimiter
from mudserv.testing import TestGame


def play(url):
    with chromium() as browser:
        tab = Tab(browser, url).create("Ann")
        tab.page.get_by_role("button", name="Throw a die").click()
        expect(tab.page.locator("#sheet")).to_contain_text(re.compile(r"You threw [1-6]\."))
        return tab.faults


@pytest_twisted.ensureDeferred
async def test_the_documented_plugin_works(tmp_path):
    manual = (ROOT / "docs" / "comm.md").read_text().partition("## Adding opcodes")[2]
    for language, suffix in (("python", "py"), ("js", "js")):
        source = re.search(f"```{language}\n(.*?)```", manual, re.DOTALL)[1]
        (tmp_path / f"dice.{suffix}").write_text(source)
    plugin = runpy.run_path(str(tmp_path / "dice.py")).values()
    game = TestGame(load_world(WORLD), extra=[it for it in plugin if isinstance(it, Declaration)])
    limiter = ConnectionLimiter(game.lobby)
    port = reactor.listenTCP(0, WebFactory(limiter, WebSettings()), interface="127.0.0.1")
    with ThreadPoolExecutor() as thread:
        visit = thread.submit(play, f"http://127.0.0.1:{port.getHost().port}/")
        while not visit.done() or limiter.connections:
            await deferLater(reactor, 0.01, game.settle)
    await port.stopListening()
    assert not visit.result()
