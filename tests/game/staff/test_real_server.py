from harness.server import TIMEOUT, Server
from tests.support.mill import write_mill


def test_from_the_operators_shell_to_a_shutdown(tmp_path):
    with Server(tmp_path / "home", "--world", write_mill(tmp_path / "mill")) as server:
        olga, pat = server.create("Olga"), server.create("Pat")
        server.mudserv("staff", "olga", "owner")
        pat.command("quit", "Farewell")
        olga.command("freeze pat", "Pat is frozen.")
        server.kill()
        server.mudserv("password", "pat", stdin="battery-staple\nbattery-staple\n")

        server.start()
        pat = server.telnet()
        pat.command("connect pat battery-staple", "Staff have frozen you.")
        olga = server.connect("Olga")
        log = olga.command("audit", "Olga: audit")
        assert "the operator: Olga now has the role owner." in log
        assert "Olga: freeze pat" in log
        assert "the operator: Pat has a new password." in log and "battery" not in log
        olga.send("shutdown now new disks")
        assert "The game shuts down now: new disks" in pat.until_closed()
        assert server.process.wait(TIMEOUT) == 0
