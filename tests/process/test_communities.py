"""Accounts, clans, houses and notes in a real server, through a hot restart and a kill."""

from tests.support.isle import CAVE, WAY_DOWN, Isle, edit


def test_they_outlast_a_restart_and_a_kill(tmp_path):
    with Isle(tmp_path) as isle:
        ann, bob = isle.owner("Ann"), isle.create("Bob")
        ann.command("set bob gold 50", "Set gold")
        ann.command("clan found Iron", "You found")
        ann.command("clan invite bob", "You invite")
        ann.command("houses give 2 bob", "belongs to Bob")
        bob.command("clan join iron", "has joined")
        bob.command("clan deposit 20", "deposits 20")
        bob.send("open north", "north")
        bob.command("drop spoon", "You drop")
        bob.command("account add Bea", "Return for")
        ann.command("houses give 3 ann", "belongs to Ann")
        ann.send("down", "drop spoon", "up")
        ann.expect("You drop")
        zone = isle.zone.read_text()
        edit(isle.zone, {CAVE: "", WAY_DOWN: ""})
        ann.send("note write Moving day", "Mind the step.")
        ann.expect("2]")

        isle.restart(ann)

        ann.command("/s", "You post it")
        bob.send(*[""] * 5)
        bob.command("account", "Bea, playing")
        bob.command("north", "private property")

        isle.kill()
        isle.zone.write_text(zone)
        isle.start()

        bob = isle.connect("Bea")
        bob.command("account switch bob", "The Hut")
        bob.command("get spoon", "You get")
        bob.command("clan", "holds 20 coins")
        bob.command("drop 31 coins", "only 30 coins")
        bob.command("note", "Mind the step.")
        ann = isle.connect("Ann")
        ann.send("down")
        ann.command("get spoon", "You get")
