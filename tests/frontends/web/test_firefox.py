"""The main path in Firefox, driven over Marionette."""

import shutil

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from harness.browser import TIMEOUT, needed
from harness.server import PASSWORD

pytestmark = pytest.mark.soak


class Firefox:
    def __init__(self, driver):
        self.driver = driver
        passing = (errors.NoSuchElementException, errors.StaleElementException)
        self._wait = lambda test: Wait(driver, TIMEOUT, ignored_exceptions=passing).until(test)

    def find(self, selector, text=""):
        """The last one on show that has the text."""

        def shown(driver):
            found = driver.find_elements(By.CSS_SELECTOR, selector)
            fitting = (each for each in reversed(found) if text in each.get_property("textContent"))
            return next((each for each in fitting if each.is_displayed()), None)

        return self._wait(shown)

    def click(self, selector, text=""):
        self.find(selector, text).click()

    def send(self, line):
        self.find("#command").send_keys(line + Keys.ENTER)


@pytest.fixture
def firefox(tmp_path):
    program = needed(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    driver = Marionette(bin=program, headless=True, port=0, gecko_log=str(tmp_path / "gecko.log"))
    try:
        driver.start_session()
        driver.set_window_rect(width=1360, height=900)
        yield Firefox(driver)
    finally:
        driver.quit(in_app=False)
        driver.cleanup()


def test_creating_shopping_walking_triggers_reloading_and_logging_out(server, firefox):
    firefox.driver.navigate(server.url)
    firefox.click("#to-create")
    for name, value in (("name", "Ann"), ("password", PASSWORD), ("again", PASSWORD)):
        firefox.find(f"#create [name={name}]").send_keys(value)
    firefox.click("#create .primary")
    firefox.find("#story", "Mud, mostly")
    firefox.click("#sheet li button", "a straw hat")
    firefox.click("#menu button", "Wear a straw hat")
    firefox.find("#sheet li button", "head")

    firefox.click("#pad [value=east]")
    firefox.find("#place", "Lane")
    firefox.click("#walk-to")
    firefox.click("#place-list button", "Yard")
    firefox.find("#place", "Yard")

    firefox.click("#to-more")
    firefox.click("#to-tools")
    firefox.find("#tool-cue").send_keys("ping")
    firefox.find("#tool-command").send_keys("reply pong" + Keys.ENTER)
    firefox.find("#tool-list", "reply pong")
    firefox.click("#tools-done")
    server.create("Bob").command("tell Ann ping", "pong")

    firefox.driver.refresh()
    firefox.find("#talk", "ping")
    server.as_staff("transfer Ann 20", "set Ann gold 9")
    firefox.click("#actions button", "Wares")
    firefox.click("#story [role=button]", "a turnip")
    firefox.send("eat turnip")
    firefox.find("#story", "You buy a turnip")

    firefox.click("#to-more")
    firefox.click("#log-out")
    firefox.find("#login .primary")
