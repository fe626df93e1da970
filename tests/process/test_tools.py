"""The operator's commands, on a running game and on a stopped one."""

import json
import os
import socket
import sqlite3
import subprocess
import urllib.error
import urllib.request
import zipfile
from contextlib import closing, contextmanager

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from harness.crash_world import write_world
from harness.server import BIN, PASSWORD, TIMEOUT, Server, mudserv, wait_until
from mudserv.app.home import Home
from mudserv.app.operations.backups import back_up_on_schedule
from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.server.net.unix import socket_address

pytestmark = pytest.mark.soak

METRICS = ("--metrics", "tcp:0:interface=127.0.0.1")


@pytest.fixture(params=["running", "stopped"])
def meanwhile(request, server):
    """What is done within it is done to a running game or a stopped one, and survives a crash."""

    @contextmanager
    def block():
        if request.param == "stopped":
            server.kill()
        yield
        server.kill()
        server.start()

    return block


def refusal(server, *words, stdin=""):
    ended = mudserv(*words, "--home", server.home, stdin=stdin)
    assert ended.returncode == 1 and len(ended.stderr.splitlines()) == 1, ended.stderr
    return ended.stderr


def stored(server, name):
    with closing(sqlite3.connect(server.home / "mudserv.db")) as sql:
        [[data]] = sql.execute("SELECT data FROM players WHERE name = ?", [name])
    return json.loads(data)


def fetch(server, kind, path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(f"http://127.0.0.1:{server.ports[kind]}{path}", timeout=TIMEOUT) as reply:
            return reply.status, reply.read().decode()
    except urllib.error.HTTPError as error:
        with error:
            return error.code, error.read().decode()


def test_nobody_is_staff_until_the_operator_says_so(server, meanwhile):
    ann = server.create("Ann")
    ann.send("up")
    ann.command("drop spoon", "You drop")
    assert "role" not in stored(server, "Ann")
    with meanwhile():
        assert server.mudserv("staff", "ann", "owner") == "Ann now has the role owner.\n"
        assert "no character named Bob" in refusal(server, "staff", "Bob", "owner")
    assert stored(server, "Ann")["role"] == "owner"
    server.connect("Ann").command("get spoon", "You get")
    assert stored(server, "Ann")["room"] == 2


def test_a_new_password_replaces_the_old(server, meanwhile):
    ann = server.create("Ann")
    with meanwhile():
        assert "6 to 256" in refusal(server, "password", "Ann", stdin="x\n")
        server.mudserv("password", "Ann", stdin="a-fresh-secret\r\n")
        ann.until_closed()
    server.telnet().command(f"connect Ann {PASSWORD}", "password")
    assert server.connect("Ann", "a-fresh-secret").expect("a tin spoon")
    assert "a-fresh-secret" not in server.log + (server.home / "logs/mudserv.jsonl").read_text()


def test_a_removed_character_leaves_nothing_to_the_next_of_that_name(server, meanwhile):
    ann, bob = server.create("Ann"), server.create("Bob")
    bob.command("give spoon ann", "You give")
    with meanwhile():
        assert "nothing has been removed" in refusal(server, "remove", "Ann")
        server.mudserv("remove", "Ann", stdin="ann\n")
        ann.until_closed()
    with closing(sqlite3.connect(server.home / "mudserv.db")) as sql:
        assert sql.execute("SELECT name FROM players").fetchall() == [("Bob",)]
        assert sql.execute("SELECT * FROM items").fetchall() == []
    server.create("Ann", password="another-one")


def test_a_renamed_character_keeps_their_things_and_frees_their_name(server, meanwhile):
    server.create("Ann"), server.create("Bob")
    with meanwhile():
        assert "is taken" in refusal(server, "rename", "Ann", "bob")
        assert "A name has" in refusal(server, "rename", "Ann", "two words")
        assert server.mudserv("rename", "Ann", "cora") == "Ann is now named Cora.\n"
    server.connect("Cora").expect("a tin spoon")
    server.create("Ann")


def test_bans_by_name_and_by_network(server, meanwhile):
    ann = server.create("Ann")
    with meanwhile():
        server.mudserv("ban", "Ann", "--reason", "rudeness", "--days", "2")
        server.mudserv("ban", "2001:db8::1")
        assert "is not a name" in refusal(server, "ban", "1.2.3.4/99")
        ann.until_closed()
    server.telnet().command(f"connect Ann {PASSWORD}", "rudeness")
    assert "2001:db8::/64, by the operator" in server.mudserv("ban")

    server.mudserv("unban", "ann")
    ann = server.connect("Ann")
    server.mudserv("ban", "127.0.0.0/8")
    assert "banned" in ann.until_closed() and "banned" in server.telnet().until_closed()


def test_status(server):
    server.create("Ann")
    shown = server.mudserv("status")
    assert "Millbrook has been running" in shown and "players     1 (Ann)" in shown
    status = json.loads(server.mudserv("status", "--json"))
    assert status["pid"] == server.process.pid and status["memory_bytes"] > 10**7
    server.stop()
    stopped = mudserv("status", "--home", server.home)
    assert stopped.returncode == 3 and "characters  1" in stopped.stdout


@pytest.mark.parametrize(
    "words", [["--help"], ["world", "check", STARTER_WORLD], ["world", "map", STARTER_WORLD, "1"]]
)
def test_a_reader_that_has_had_enough_ends_a_command_quietly(words, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as unread:
        ended = subprocess.run([BIN / "mudserv", *words], stdout=unread, stderr=subprocess.PIPE)
    assert (ended.returncode, ended.stderr) == (141, b"")


def test_a_mistyped_home_is_not_made(tmp_path):
    ended = mudserv("staff", "Ann", "owner", "--home", tmp_path / "typo")
    assert ended.returncode == 1 and "there is no game in" in ended.stderr
    assert not (tmp_path / "typo").exists()


def test_a_backup_of_a_running_game_restores_into_its_own_home_or_a_new_one(home, tmp_path):
    archive = tmp_path / "copy.zip"
    with Server(home, settings='name = "Backed Up"') as server:
        server.create("Ann")
        server.mudserv("backup", archive)
        assert "already exists" in refusal(server, "backup", archive)
        assert "in use" in refusal(server, "restore", archive)
        server.create("Bob")
        server.kill()
        assert "What it replaced is in" in server.mudserv("restore", archive)
        server.start()
        server.connect("Ann"), server.create("Bob")

    elsewhere = Server(tmp_path / "elsewhere")
    elsewhere.mudserv("restore", archive)
    assert (elsewhere.home / "world/world.toml").exists()
    with elsewhere:
        assert "Backed Up" in elsewhere.connect("Ann").text


def test_a_bad_backup_is_refused_before_anything_is_replaced(server, tmp_path):
    server.create("Ann")
    server.stop()
    good, bad = tmp_path / "good.zip", tmp_path / "bad.zip"
    server.mudserv("backup", good)
    before = (server.home / "mudserv.db").read_bytes()
    bad.write_bytes(good.read_bytes()[:500])
    assert "cannot be restored" in refusal(server, "restore", bad)
    with zipfile.ZipFile(bad, "w") as zipped:
        zipped.writestr("mudserv.db", before[:5000])
    assert "cannot be restored" in refusal(server, "restore", bad)
    assert (server.home / "mudserv.db").read_bytes() == before


def test_scheduled_backups_and_logs_rotate(home, mill):
    settings = "[backups]\nhours = 0.00002\nkeep = 2\n[logs]\nmegabytes = 0.0005\nkeep = 3"
    with Server(home, "--world", mill, settings=settings) as server:
        wait_until(lambda: server.log.count("Backed up to") > 20)
    assert len(list((home / "backups").iterdir())) == 2
    logs = sorted((home / "logs").iterdir())
    assert len(logs) == 4
    entries = [json.loads(line) for log in logs for line in log.read_text().splitlines()]
    backup = next(entry for entry in entries if entry["message"].startswith("Backed up"))
    assert backup["level"] == "info" and backup["fields"]["path"].endswith(".zip")


def test_health_and_metrics_are_on_their_own_port_alone(home, mill):
    with Server(home, "--world", mill, *METRICS) as server:
        server.create("Ann")
        assert fetch(server, "metrics", "/health") == (200, "ok\n")
        families = text_string_to_metric_families(fetch(server, "metrics", "/metrics")[1])
        values = {sample.name: sample.value for family in families for sample in family.samples}
        assert values["mudserv_players"] == 1 and values["mudserv_commits_total"] >= 1
        assert fetch(server, "web", "/metrics")[0] == fetch(server, "web", "/health")[0] == 404


def test_a_locked_database_is_told_to_staff_and_to_monitors_and_passes(home, mill):
    with Server(home, "--world", mill, *METRICS) as server:
        ann, bob = server.create("Ann"), server.create("Bob")
        server.mudserv("staff", "Ann", "admin")
        with closing(sqlite3.connect(home / "mudserv.db", timeout=TIMEOUT)) as other:
            other.execute("BEGIN IMMEDIATE")
            bob.send("give spoon ann")
            ann.expect("The game cannot save (database is locked)")
            ann.command("drop spoon", "cannot save just now")
            assert fetch(server, "metrics", "/health")[0] == 503
            assert "cannot save" in refusal(server, "staff", "Bob", "owner")
            assert "You give" not in bob.command("say still here", "still here")
        bob.expect("You give a tin spoon to Ann")
        ann.command("drop spoon", "You drop")
        assert "The game can save again." in ann.text and "database" not in bob.text


def test_a_full_disk_refuses_changes_until_there_is_room(server):
    ann, bob = server.create("Ann"), server.create("Bob")
    server.mudserv("staff", "Ann", "admin")
    process, unlimited = psutil.Process(server.process.pid), psutil.RLIM_INFINITY
    journal = server.home / "mudserv.db-wal"
    process.rlimit(psutil.RLIMIT_FSIZE, (journal.stat().st_size, unlimited))
    bob.send("give spoon ann")
    ann.expect("The game cannot save")
    ann.command("drop spoon", "cannot save just now")
    assert mudserv("status", "--home", server.home).returncode == 1

    process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
    bob.expect("You give a tin spoon to Ann")
    server.kill()
    server.start()
    assert server.connect("Bob").expect("nothing") and server.connect("Ann").expect("2")


def test_a_stopped_game_still_follows_a_rename_with_its_corpses_and_mail(home, tmp_path):
    [way, *_] = write_world(tmp_path / "world")
    with Server(home, "--world", tmp_path / "world") as server:
        ann = server.create("Ann")
        ann.send(way, "down", "mail ann A note to self", "Mind the pit.", "/s")
        ann.expect("on its way")
        server.kill()
        server.mudserv("rename", "Ann", "Cora")
        server.start()
        cora = server.connect("Cora")
        cora.command("get ruby corpse", "You get one ruby")
        cora.command("mail read", "Mind the pit.")


@pytest.mark.parametrize("junk", [b"\xff\xfe", b"{}", b'{"request": "explode"}', b"[" * 5000])
def test_the_control_socket_refuses_what_it_does_not_understand(server, junk):
    with socket.socket(socket.AF_UNIX) as control:
        control.connect(socket_address(server.home / "control.sock"))
        control.sendall(junk + b"\n")
        assert json.loads(control.recv(4096))["failed"]
    server.mudserv("status")


def test_a_scheduled_backup_clears_away_one_that_a_crash_cut_short(server):
    home = Home(server.home)
    abandoned, under_way = home.backups / ".backup-old", home.backups / ".backup-new"
    for scratch in (abandoned, under_way):
        scratch.mkdir(parents=True)
        (scratch / "database").touch()
    os.utime(abandoned, (0, 0))
    made = back_up_on_schedule(home, keep=1).path
    assert set(home.backups.iterdir()) == {made, under_way}
