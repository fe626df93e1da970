import re
import stat

import pytest

from mudserv.app.problem import OperatorError
from mudserv.app.settings import settings_for
from mudserv.app.settings_file import read_settings, template
from mudserv.app.startup.options import Options
from mudserv.app.startup.protocols import own_protocols

Settings = settings_for(own_protocols())


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mudserv.toml"


def with_options(settings, *words):
    options = Options()
    options.parseOptions(words)
    return options.over(settings)


def test_the_first_start_writes_a_private_file_that_changes_nothing(file):
    assert read_settings(file, Settings) == Settings()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "## The MUD's name." in file.read_text()


def test_every_default_that_the_file_shows_is_the_real_one(file):
    always = re.sub(r"# \[\w+\].*?(\n\n\n|\Z)", "", template(Settings), flags=re.DOTALL)
    text, count = re.subn(r"^# (?!.* = \.\.\.$)", "", always, flags=re.MULTILINE)
    file.write_text(text)
    assert count > 30 and read_settings(file, Settings) == Settings()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('\n\nnmae = "Mill"', r":3: unknown field 'nmae': did you mean 'name'"),
        ("name = Mill", r":1: not valid TOML"),
        ('[limits]\n\nconnections = "many"', r":3: limits.connections: expected a whole number"),
        ("[backups]\nkeep = 0", r":2: backups.keep: expected a whole number >= 1"),
        ('[telnet]\nlisten = "tcp:4000"', r":2: telnet.listen: expected a list"),
        ('\n[tls]\ncertificate = "a.pem"', r":2: tls: `hostname` is missing"),
        ('\n[intermud]\nlisten = "nowhere:x"', r":\d: intermud.*HOST:PORT"),
        ('[intermud.peers.Far]\nadress = "x"', r":2: .*did you mean 'address'"),
    ],
)
def test_a_bad_setting_is_named_with_its_line(file, text, complaint):
    file.write_text(text)
    with pytest.raises(OperatorError, match=re.escape(str(file)) + complaint):
        read_settings(file, Settings)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(file, encoding):
    file.write_bytes('name = "Café"\r\n\r\n[backups]\r\nkeep = 3\r\n'.encode(encoding))
    settings = read_settings(file, Settings)
    assert (settings.name, settings.backups.keep) == ("Café", 3)


def test_options_override_the_file_and_leave_the_rest(file, tmp_path, monkeypatch):
    file.write_text('name = "Old"\npublic = true\n[web]\nlisten = ["tcp:1"]\n[backups]\nkeep = 3')
    monkeypatch.chdir(tmp_path)
    words = ["--name", "New", "--web", "tcp:2", "--web", "tcp:3", "--world", "here", "--no-game"]
    settings = with_options(read_settings(file, Settings), *words)
    assert (settings.name, settings.web.listen) == ("New", ("tcp:2", "tcp:3"))
    assert (settings.world, settings.game) == (str(tmp_path / "here"), False)
    assert settings.public and settings.backups.keep == 3


def test_a_bad_option_is_named():
    with pytest.raises(OperatorError, match=r"^--bootmaster must be HOST:PORT"):
        with_options(Settings(), "--bootmaster", "a b")
    with pytest.raises(OperatorError, match=r"^--name: "):
        with_options(Settings(), "--name", "x" * 100)
