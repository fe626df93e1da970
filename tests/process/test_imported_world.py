from harness.server import Server
from tests.importers.samples import CIRCLE, edited, write_circle


def test_a_world_starts_without_what_cannot_be_read_and_says_so(home, tmp_path):
    files = edited(CIRCLE, "obj/1.obj", "vat~\na vat~", "vat\na vat")
    files = edited(files, "wld/1.wld", "Drying Yard", "Двор")
    old = write_circle(tmp_path / "old", files, lambda text: text.encode("koi8-r"))
    dialect = tmp_path / "ours.toml"
    dialect.write_text('encoding = "koi8-r"\n')

    with Server(home, "--world", old, "--dialect", dialect) as server:
        ann = server.create("Ann")
        assert "Left out" not in ann.text
        server.mudserv("staff", "Ann", "owner")
        ann.send("quit")
        ann.until_closed()

        assert "Left out of the world, as unreadable: 1 item." in server.connect("Ann").text
        assert "Left out of the world, as unreadable: 1 item." in server.log
        assert f"--dialect {dialect}" in server.log
