import subprocess
import sys
from ctypes import sizeof

import pytest
from twisted.internet.defer import succeed

from harness.old_games import BUN, PASSWORD, crypted, write
from mudserv.app.migration.community import network_of
from mudserv.engine.world import everything_in
from mudserv.importers.players.structs import BUILDS
from mudserv.server.store.database import read_only


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def count(home, table):
    with read_only(home.database) as sql:
        return sql.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def with_house(old, owner, buns):
    record = BUILDS[1].house(room=3002, owner=owner)
    write(old.lib / "etc" / "hcontrol", "").write_bytes(bytes(record))
    write(old.lib / "house" / "3002.house", f"#{BUN}\n\n" * buns)


def test_a_dry_run_changes_nothing_and_no_run_changes_the_old_game(move, tmp_path):
    old = move.tbamud()
    old.add("Brann")
    before = files_in(tmp_path)
    assert "Brann: level 10 warrior" in move.run("--dry-run")
    assert [*tmp_path.iterdir()] == [move.top]
    move.run()
    assert files_in(move.top) == before
    old.add("Cora")
    before = files_in(tmp_path)
    assert "Cora: level 10" in move.run("--dry-run")
    assert files_in(tmp_path) == before


def test_a_second_run_refreshes_all_but_those_who_have_played(move):
    old = move.tbamud()
    for name in ("Brann", "Cora", "Dunn"):
        old.add(name)
    write(old.lib / "etc" / "plrmail", "### 2 1 1000\nDear Cora.\n~\n")
    with_house(old, owner=2, buns=2)
    move.run()
    game = move.play()
    move.login("Brann").do("quit")
    assert game.connect().do(f"create Esk {PASSWORD}")
    assert "esk" in game.world.roster
    old.add("Brann", Gold=1, Id=1)
    old.add("Cora", Gold=2, Id=2, buns=5, Pass=crypted("Cora", "newer"))
    old.add("Dunn", Act="k 0 0 0")
    old.add("Esk", Gold=3)
    with_house(old, owner=2, buns=1)
    report = move.run()
    assert "Brann: has played here since" in report
    assert "Esk: another has the name here" in report
    game = move.play()
    cora = move.login("Cora", "newer")
    assert (move.login("Brann").player.gold, cora.player.gold) == (70, 2)
    assert len([*everything_in(cora.player)]) == 9
    assert "You have 1 letter" in cora.greeting
    assert "dunn" not in game.world.roster
    assert len(game.world.rooms[3002].items) == 1


def test_a_house_that_has_been_used_here_is_not_filled_again(move):
    old = move.tbamud()
    old.add("Brann")
    old.add("Cora", Levl=34, Room=3002)
    with_house(old, owner=1, buns=2)
    move.run()
    move.play()
    move.login("Cora").do("get bun")
    assert "house 3002: it has been used here since (2 items)" in move.run()
    assert len(move.play().world.rooms[3002].items) == 1


def test_bans_keep_their_reach(move):
    old = move.tbamud()
    old.add("Brann")
    sites = ("all 10.1.", "new 10.2.3", "all X.invalid", "all .7")
    write(old.lib / "etc" / "badsites", "".join(f"{site} 0 Cora\n" for site in sites))
    assert "the ban on .7" in move.run()
    game, names = move.play(), {"192.0.2.1": "box.invalid.example"}
    game.lobby.accounts.hosts.resolve = lambda address: succeed(names.get(address, ""))
    assert "banned" in move.login("Brann", address="192.0.2.1").greeting
    assert "banned" in move.login("Brann", address="10.1.9.9").greeting
    assert move.login("Brann", address="10.2.3.4").player.name == "Brann"
    assert "banned" in game.connect("10.2.3.4").do(f"create Esk {PASSWORD}")


def test_only_the_start_of_an_address_is_a_network():
    sites = ("10.1.*", "010.001.002.003", "*.10", "300.1", "dialup*")
    assert [*map(network_of, sites)] == ["10.1.0.0/16", "10.1.2.3/32", None, None, None]


def test_the_structs_have_the_sizes_that_circlemud_writes():
    sizes = [[sizeof(each) for each in (b.player, b.item, b.house, b.message)] for b in BUILDS]
    assert sizes == [[1288, 48, 100, 20], [1608, 56, 192, 32]]


def test_what_is_refused(move):
    old = move.tbamud()
    assert "holds no players" in move.run(status=1)
    old.add("Brann")
    stray = write(move.home.path / "notes.txt", "mine")
    assert "not empty" in move.run(status=1)
    stray.unlink()
    move.run()
    with move.home.locked():
        assert "in use" in move.run(status=1)
    move.top = move.top.with_name("another")
    move.rom().add("Cora")
    write(area := move.top / "area" / "quay.are", area.read_text().replace("a ", "one "))
    assert "different world" in move.run(status=1)
    assert "never written to" in move.run("--home", str(move.top / "new"), status=1)


@pytest.mark.soak
@pytest.mark.parametrize("again", [False, True])
def test_a_kill_leaves_nothing_and_the_next_run_does_it_all(move, again):
    old = move.tbamud()
    old.add("Brann")
    if again:
        move.run()
    for number in range(1000):
        old.add(f"Za{number}", Pass="Za0123456789a")
    command = [
        sys.executable,
        "-m",
        "mudserv.app.cli",
        "migrate",
        move.top,
        "--home",
        str(move.home),
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as child:
        # By then every character is in the draft.
        assert any("Passwords" in line for line in child.stderr)
        child.kill()
    assert count(move.home, "players") == 1 if again else not move.home.path.exists()
    move.run()
    assert (count(move.home, "players"), count(move.home, "items")) == (1001, 6006)
    assert not [*move.top.parent.rglob("*.migrating")]
