import pytest

from harness.server import Server
from tests.support.mill import write_mill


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
