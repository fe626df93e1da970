import pytest

from tests.support.isle import Isle


@pytest.fixture
def isle(tmp_path):
    with Isle(tmp_path) as running:
        yield running
