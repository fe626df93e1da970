"""Real processes: how they start, refuse to start, and stop."""

import json
import resource
import shutil
import signal
import socket
import stat
import subprocess
from pathlib import Path

import psutil
import pytest

from harness.server import BIN, TIMEOUT, Server, Telnet, mudserv, wait_until
from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.server.listeners import default_endpoint

pytestmark = pytest.mark.soak

TAC = Path(__file__).parents[2] / "mudserv.tac"
ON_FREE_PORTS = """
[telnet]
listen = ["tcp:0:interface=127.0.0.1"]
[web]
listen = ["tcp:0:interface=127.0.0.1"]
[intermud]
listen = "127.0.0.1:0"
"""


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_first_start_makes_a_private_home_with_the_starter_world(home):
    with Server(home) as server:
        server.create("Ann")
        advice = server.log.partition("and run: ")[2].splitlines()[0].replace("NAME", "Ann")
        assert "owner" in subprocess.check_output(advice, shell=True, text=True)
        assert server.url in server.log
        assert mode(home) == 0o700
        for name in ("mudserv.toml", "mudserv.db", "control.sock", "intermud.sock"):
            assert mode(home / name) == 0o600
    assert (home / "world/world.toml").read_bytes() == (STARTER_WORLD / "world.toml").read_bytes()


def test_the_tac_file_serves_the_home_in_the_environment(home, mill):
    settings = f'name = "From The File"\nworld = "{mill}"\n{ON_FREE_PORTS}'
    server = Server(home, settings=settings)
    command = [BIN / "twistd", "--pidfile=", "-ny", TAC]
    server.command_line = lambda: command
    server.environment["MUDSERV_HOME"] = str(home)
    with server:
        assert "From The File" in server.create("Ann").text


def test_a_name_that_the_locale_cannot_spell(home, mill):
    server = Server(home, "--world", mill, settings='name = "Café"')
    server.environment["PYTHONIOENCODING"] = "ascii"
    with server:
        assert r"Caf\xe9 is ready" in server.log


def test_as_a_daemon(home, mill, tmp_path):
    server = Server(home, "--world", mill)
    pidfile = tmp_path / "twistd.pid"
    command = [server.twistd, f"--pidfile={pidfile}", *server.command_line()[3:]]
    started = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=TIMEOUT)
    assert started.returncode == 0 and b"Millbrook is ready" in started.stdout
    daemon = psutil.Process(int(pidfile.read_text()))
    try:
        status = json.loads(server.mudserv("status", "--json"))
        assert status["pid"] == daemon.pid
        client = Telnet(int(dict(status["addresses"])["telnet"].split(":")[1]))
        client.send("create Ann correct-horse", "inventory")
        client.expect("a tin spoon")
        client.close()
        assert "in use" in server.refusal()
    finally:
        daemon.terminate()
        wait_until(lambda: not pidfile.exists(), "the daemon to stop")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_says_goodbye_saves_and_exits_with_zero(server, number):
    ann, stranger = server.create("Ann"), server.telnet()
    stranger.expect("name")
    ann.command("up", "The Loft")
    server.process.send_signal(number)
    assert "shutting down" in ann.until_closed()
    assert "shutting down" in stranger.until_closed()
    assert server.process.wait(TIMEOUT) == 0

    server.start()
    assert "The Loft" in server.connect("Ann").text


def test_ctrl_c_before_it_is_ready_prints_one_line(home, mill):
    (home / "plugins").mkdir(parents=True)
    (home / "plugins" / "impatient.py").write_text("raise KeyboardInterrupt")
    assert "interrupted" in Server(home, "--world", mill).refusal()


def test_a_home_in_use_is_refused(server, home, mill):
    assert "is in use" in Server(home, "--world", mill).refusal()
    server.create("Ann")


@pytest.mark.parametrize(
    ("kind", "socket_type"),
    [("telnet", socket.SOCK_STREAM), ("web", socket.SOCK_STREAM), ("intermud", socket.SOCK_DGRAM)],
)
def test_a_taken_port_is_refused(home, mill, kind, socket_type):
    with socket.socket(type=socket_type) as taken:
        taken.bind(("127.0.0.1", 0))
        if socket_type == socket.SOCK_STREAM:
            taken.listen()
        server = Server(home, "--world", mill)
        port = server.ports[kind] = taken.getsockname()[1]
        line = server.refusal()
    assert f"cannot listen for {kind}" in line and str(port) in line and "in use" in line


def test_a_start_that_fails_binds_the_home_to_nothing(home, mill):
    assert "is no endpoint for web" in Server(home, "--world", mill, "--web", "4080").refusal()
    with Server(home, benchmark=False):
        pass


@pytest.mark.parametrize(
    ("options", "settings", "complaint"),
    [
        (["--world", "/no/such/place"], "", "no such file or folder"),
        ([], "\npubic = true", "mudserv.toml:2: unknown field 'pubic'"),
        ([], "start_room = 999999", "has no such room"),
        ([], '[tls]\ncertificate = "no.pem"\nhostname = "a.test"', "no.pem cannot be read"),
        ([], '[web]\nlisten_tls = ["tcp:0"]', "needs a [tls] table"),
        (["--web", "stdio:"], "", "it does not listen"),
        (["--driver", "/no/such/socket"], "", "intermud on /no/such/socket: No such file"),
        (["--public"], "", "loopback only"),
        (["--telnet", "tcp:0"], "", "loopback only"),
        (["--intermud", "0.0.0.0:0"], "", "loopback only"),
    ],
)
def test_a_bad_start_gets_one_line(home, options, settings, complaint):
    assert complaint in Server(home, *options, settings=settings).refusal()


def test_a_damaged_database_is_refused_untouched(home, mill):
    server = Server(home, "--world", mill)
    (home / "mudserv.db").write_text("These are not the pages of a database. " * 10)
    assert "mudserv.db cannot be used: file is not a database" in server.refusal()
    assert (home / "mudserv.db").read_text().startswith("These are not")


@pytest.mark.parametrize(("first", "complaint"), [(True, "a benchmark's"), (False, "a real game")])
def test_a_benchmark_and_a_real_game_never_share_a_home(home, mill, first, complaint):
    with Server(home, "--world", mill, benchmark=first):
        pass
    assert complaint in Server(home, "--world", mill, benchmark=not first).refusal()


def test_a_home_follows_its_world_and_refuses_another(server, home, mill, tmp_path):
    server.create("Ann")
    server.stop()
    before = (home / "mudserv.db").read_bytes()
    line = Server(home).refusal()
    assert "the starter world is a different world" in line and str(mill) in line
    assert (home / "mudserv.db").read_bytes() == before and not (home / "world").exists()

    moved = Path(shutil.move(mill, tmp_path / "moved"))
    zone = moved / "zones" / "mill.toml"
    zone.write_text(zone.read_text().replace("The Mill Floor", "The Grinding Room"))
    with Server(home, "--world", moved) as again:
        assert "The Grinding Room" in again.connect("Ann").text

    server.mudserv("adopt", STARTER_WORLD)
    with Server(home) as adopted:
        adopted.connect("Ann")


def test_a_home_too_deep_for_the_address_of_a_socket(tmp_path, mill):
    with Server(tmp_path / ("deep" * 30) / "home", "--world", mill) as server:
        assert "has been running" in server.mudserv("status")


def test_a_shared_folder_is_not_taken_for_a_home(home, mill):
    server = Server(home, "--world", mill)
    home.chmod(0o1777)
    assert "is shared" in server.refusal() and mode(home) == 0o1777


def test_default_listeners_take_every_interface_only_when_public():
    assert default_endpoint(4000, public=False) == "tcp:4000:interface=127.0.0.1"
    assert default_endpoint(4000, public=True) in ("tcp:4000", r"tcp6:4000:interface=\:\:")


def test_connections_are_capped_below_the_raised_descriptor_limit(home, mill):
    server = Server(home, "--world", mill)
    server.before_exec = lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 120))
    with server:
        assert psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE) == (120, 120)
        ann = server.create("Ann")
        for _ in range(59):
            server.telnet().expect("name")
        assert "full" in server.telnet().until_closed()
        ann.command("drop spoon", "You drop")
        assert mudserv("status", "--home", home).returncode == 0


def test_it_saves_and_stops_though_its_sockets_were_deleted(tmp_path):
    server = Server(tmp_path / "home").start()
    for file in server.home.glob("*.sock"):
        file.unlink()
    assert server.stop() == 0 and "Saved and stopped" in server.log
