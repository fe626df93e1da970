"""What a player was told had happened is still so after the server is killed."""

from harness.server import Server


def test_the_journal_coins_settings_and_letters_survive_a_crash(tmp_path):
    with Server(tmp_path / "home") as server:
        ann, bob = server.create("Ann"), server.create("Bob")
        server.mudserv("staff", "Ann", "admin")
        ann.command("set bob gold 1", "Set gold")
        bob.send("alias hi say hello", "ignore @cedar", "toggle gossip")
        bob.send("n", "n", "e", "open door", "e", "quest accept 1")
        bob.expect("New quest: Any Other Business")
        bob.command("drop 1 coin", "You drop 1 coin.")
        bob.command("typo Tides", "Thank you")
        ann.send("mail bob Welcome", "Mind the <red>gap.", "/s")
        ann.expect("on its way")
        ann.send("notice motd", "/c", "High water soon.", "/s")
        ann.expect("now reads")

        server.kill()
        server.start()

        ann, bob = server.connect("Ann"), server.connect("Bob")
        bob.command("quests", "Any Other Business")
        bob.command("get coin", "You get 1 coin.")
        bob.command("hi", 'You say, "hello"')
        bob.command("ignore", "@cedar")
        bob.command("mail", "holds 1 letter")
        bob.command("motd", "High water soon.")
        ann.command("reports", "Tides")
        ann.command("gossip unheard", "You gossip")
        bob.command("say done", '"done"')
        assert "unheard" not in bob.text
        assert "hungry" not in bob.text
