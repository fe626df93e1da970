import gc
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from twisted.internet import reactor
from twisted.logger import LogLevel, formatEvent, globalLogPublisher

from harness.server import Server
from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.importers import load_world
from mudserv.testing import TestGame
from tests.support.mill import write_mill

SOAK = Path(__file__).with_name("soak")

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def logged_errors():
    """Fails a test that logs a failure or leaks a timer. One that expects failures clears these."""
    errors = []

    def observe(event):
        if "log_failure" in event or event.get("log_level") == LogLevel.critical:
            errors.append(event)

    globalLogPublisher.addObserver(observe)
    gc.freeze()  # Keeps the collection below to this test's own objects.
    yield errors
    gc.collect()  # A Deferred reports an unhandled failure only when collected.
    gc.unfreeze()
    globalLogPublisher.removeObserver(observe)
    leaked = reactor.getDelayedCalls()
    described = [str(call) for call in leaked]
    for call in leaked:
        call.cancel()
    assert not [(formatEvent(event), event.get("log_failure")) for event in errors]
    assert not described, "timers were left running"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(SOAK):
            item.add_marker(pytest.mark.soak)


@pytest.fixture
def mill(tmp_path):
    return write_mill(tmp_path / "mill")


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def server(home, mill):
    with Server(home, "--world", mill) as running:
        yield running


@pytest.fixture(scope="session")
def starter_world():
    return load_world(STARTER_WORLD)


@pytest.fixture
def tarry(starter_world):
    return TestGame(starter_world)
