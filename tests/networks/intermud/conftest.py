import pytest
from twisted.logger import formatEvent, globalLogPublisher

from tests.support.intermud_network import Mud, Network, Socket


@pytest.fixture
def network():
    return Network()


@pytest.fixture
def alder(network):
    return Mud(network, "Alder", "127.0.0.11")


@pytest.fixture
def cedar(network, alder):
    """A peer of Alder's that runs other software."""
    return Socket(network, "127.0.0.13").introduce(alder, "Cedar")


@pytest.fixture
def log():
    lines = []

    def observe(event):
        if event.get("log_namespace") == "intermud":
            lines.append(formatEvent(event))

    globalLogPublisher.addObserver(observe)
    yield lines
    globalLogPublisher.removeObserver(observe)
