import pytest

from tests.support.site import Site


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "world")


@pytest.fixture
def ann(site):
    """An admin, in room 100."""
    return site.game.join("Ann", role="admin")


@pytest.fixture
def bob(site, ann):
    """The builder of zone 2, in room 200."""
    seat = site.game.join("Bob", role="builder", room=200)
    ann.do("assign bob 2")
    seat.read()
    return seat
