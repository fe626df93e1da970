"""`mudserv new` and `mudserv test`."""

import pytest

from harness.server import mudserv
from mudserv.testing import game_in


@pytest.mark.parametrize(("options", "room"), [((), "Tarry"), (("--from", "blank"), "A New Game")])
def test_a_new_home_holds_its_game_and_is_private(tmp_path, options, room):
    home = tmp_path / "my game"
    assert f"--home '{home}'" in mudserv("new", home, *options).stdout
    assert game_in(home).world.catalog.manifest.name == room
    assert (home / "tests" / "test_game.py").exists()
    assert not (home.stat().st_mode | (home / "mudserv.toml").stat().st_mode) & 0o077


def test_a_folder_that_holds_anything_is_left_alone(tmp_path):
    (tmp_path / "notes").touch()
    assert "is not empty" in mudserv("new", tmp_path).stderr
    assert "not a folder" in mudserv("new", tmp_path / "notes").stderr
    assert [each.name for each in tmp_path.iterdir()] == ["notes"]


def test_a_failing_test_fails_the_command(tmp_path, capfd):
    assert "no folder `tests`" in mudserv("test", "--home", tmp_path).stderr
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests" / "test_it.py").write_text("def test_a(): 1 / 0\ndef test_b(): 1 / 0")
    assert mudserv("test", "--home", tmp_path, "--", "-k", "test_a").returncode == 1
    assert "1 failed, 1 deselected" in capfd.readouterr().out
