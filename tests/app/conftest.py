import pytest

from tests.app.worlds import write_mill
from tests.server import Server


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
