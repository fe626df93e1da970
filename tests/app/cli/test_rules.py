import tomllib

from harness.server import mudserv
from mudserv.app.startup.rules import RuleChoice
from mudserv.engine.world.tables import Table, files_in

MINE = 'remove = ["thief", "mage.learns.fly"]\n[mage]\nsummary = "Mine."\n'


def write(home, name, text):
    (home / "rules").mkdir(parents=True, exist_ok=True)
    (home / "rules" / f"{name}.toml").write_text(text)


def test_what_is_shown_can_be_copied_into_a_home(home, tmp_path):
    write(home, "classes", MINE)
    write(home, "socials", 'remove = ["a*"]')
    mine = RuleChoice(files=tuple(files_in(home / "rules"))).load()
    copy = tmp_path / "copy"
    for table in mine.rulebook.all(Table):
        write(copy, table.name, mudserv("rules", "show", table.name, "--home", home).stdout)
    copied = RuleChoice(files=tuple(files_in(copy / "rules"))).load()
    for table in mine.rulebook.all(Table):
        assert copied.tables[table] == mine.tables[table]
    assert tomllib.loads((copy / "rules/classes.toml").read_text())["mage"]["summary"] == "Mine."
    assert (
        f"changed by {home}/rules/classes.toml" in mudserv("rules", "show", "--home", home).stdout
    )


def test_mistakes_are_named(home):
    assert "did you mean 'spells'" in mudserv("rules", "show", "spell", "--home", home).stderr
    write(home, "classes", "[mage]\nprime = 3")
    shown = mudserv("rules", "show", "--home", home)
    assert shown.returncode == 1 and f"{home}/rules/classes.toml:2: " in shown.stderr


def test_a_restart_takes_the_rules_in_unless_they_are_wrong(server, home):
    ann = server.create("Ann")
    write(home, "socials", '[[socials]]\nname = "zoom"\nalone.acter = "Whee."')
    refused = mudserv("restart", "--home", home)
    assert refused.returncode == 1 and "socials.toml:3: " in refused.stderr
    ann.command("smile", "smile")
    write(home, "socials", '[[socials]]\nname = "zoom"\nalone.actor = "Whee."')
    server.mudserv("restart")
    ann.command("zoom", "Whee.")
