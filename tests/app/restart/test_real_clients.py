"""Real MUD clients play on, with their compression."""

import re

from harness.certificates import write_certificate
from harness.server import PASSWORD
from tests.frontends.telnet.test_real_clients import SETTINGS, running
from tests.support.isle import Isle


def test_tintin_plain_and_over_tls_and_tinyfugue(tmp_path):
    write_certificate(tmp_path / "home")
    with Isle(tmp_path, settings=SETTINGS) as isle:
        port, secure = isle.ports["telnet"], re.search(r"telnet\+tls +\S+:(\d+)", isle.log)[1]
        for verb, number in (("session", port), ("ssl", secure)):
            script = f"#config {{debug telnet}} {{on}}\n#{verb} mud 127.0.0.1 {number}\n"
            (tmp_path / f"{verb}.tin").write_text(script)
        with (
            running("tt++", "-G", tmp_path / "session.tin", home=tmp_path) as tin,
            running("tt++", "-G", tmp_path / "ssl.tin", home=tmp_path) as tan,
            running("tf5", "-v", "127.0.0.1", port, home=tmp_path) as fugue,
        ):
            players = {"Tin": tin, "Tan": tan, "Fugue": fugue}
            for name, tty in players.items():
                tty.expect("Name:")
                tty.type(f"create {name} {PASSWORD}")
                tty.expect("Exits")
            for _ in range(2):
                isle.restart()
                for tty in players.values():
                    tty.expect("The game has restarted")
                    tty.type("inventory")
                    tty.expect("a tin spoon")
            assert all(re.search("(?i)MCCP2? INITIALIZED", tty.text) for tty in (tin, tan))
