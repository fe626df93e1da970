"""How soon the page can be played, what it weighs, and how typing feels under a flood of text.

A keystroke is timed from its `keydown` to the end of the frame that shows it. The same page with
nothing to show is the yardstick.
"""

from statistics import median, quantiles

from playwright.sync_api import Browser

from benchmarks.servers import Server, mudserv
from harness.browser import Socket, Tab, chromium

LOADS = 5
LINES = 10_000
KEYS = 100

# The class choices come with the server's answer to the page's first command.
_READY = """new MutationObserver((_, observer) => {
  if (!document.querySelector("#questions input")) return;
  window.readyAt = performance.now();
  observer.disconnect();
}).observe(document, { childList: true, subtree: true })"""
_WEIGHT = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
_TIME_KEYS = """window.delays = [];
addEventListener("keydown", ({ timeStamp }) => requestAnimationFrame(() => setTimeout(() => {
  delays.push(performance.now() - timeStamp);
})))"""
_SLOW_LINK = {
    "offline": False,
    "latency": 40,
    "downloadThroughput": 10e6 / 8,
    "uploadThroughput": 2e6 / 8,
}


def load(browser: Browser, url: str, *, slow: bool) -> tuple[float, int]:
    """Milliseconds to a form that can be sent, and the bytes fetched, with an empty cache."""
    with browser.new_context() as context:
        page = context.new_page()
        if slow:
            tools = context.new_cdp_session(page)
            tools.send("Network.enable")
            tools.send("Network.emulateNetworkConditions", _SLOW_LINK)
        page.add_init_script(_READY)
        page.goto(url)
        page.wait_for_selector("#questions input", state="attached")
        return page.evaluate("readyAt"), page.evaluate(_WEIGHT)


def type_keys(tab: Tab, talker: Socket | None = None) -> str:
    """With a `talker`, who says an equal share of all the lines before each key."""
    for key in range(KEYS):
        if talker:
            numbers = range(key * LINES // KEYS, (key + 1) * LINES // KEYS)
            talker.type(*[f"say The tide is out, and this is line {n} of many." for n in numbers])
            talker.heard = b""
            talker.expect(f"line {numbers[-1]} of")
        tab.page.keyboard.press("x")
        tab.page.wait_for_timeout(50)
    tab.input.fill("")
    delays = tab.page.evaluate("delays.splice(0)")
    return f"median {median(delays):.0f} ms, 95th percentile {quantiles(delays, n=20)[-1]:.0f} ms"


def measure(browser: Browser, server: Server) -> None:
    url = f"http://127.0.0.1:{server.web_port}/"
    for name, slow in (("loopback", False), ("10 Mbit/s, 40 ms", True)):
        times, weights = zip(*[load(browser, url, slow=slow) for _ in range(LOADS)], strict=True)
        print(f"playable over {name}: {median(times):.0f} ms, {max(weights) / 1000:.1f} kB")
    tab = Tab(browser, url).create("Ann")
    tab.page.evaluate(_TIME_KEYS)
    print("a keystroke, with nothing to show:", type_keys(tab))
    with Socket(server.web_port).create("Bob") as talker:
        print(f"while {LINES:,} lines arrive:", type_keys(tab, talker))
    tab.expect(f"line {LINES - 1} of")
    print("afterwards:", type_keys(tab))


def main() -> None:
    with chromium() as browser, mudserv() as server:
        measure(browser, server)


if __name__ == "__main__":
    main()
