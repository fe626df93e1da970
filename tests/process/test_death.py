"""A death over a real socket, with the server killed straight afterward."""

import re

from harness.server import Server

ZONE = """
format = 1
id = 1
name = "Den"
rooms = [
  { id = 1, name = "Mouth", exits.north.to = 2 },
  { id = 2, name = "Den", exits.south.to = 1, flags = ["death_trap"] },
]
items = [{ id = 1, name = "a rake", keywords = "rake" }]
"""


def test_a_corpse_and_an_affect_outlive_a_crash(tmp_path):
    world = tmp_path / "world"
    (world / "zones").mkdir(parents=True)
    (world / "world.toml").write_text("format = 1\nstarting_items = [1]\n")
    (world / "zones" / "den.toml").write_text(ZONE)

    with Server(tmp_path / "home", "--world", world) as server:
        ann = server.create("Ann", "thief")
        ann.command("north", "Your corpse is here")
        while "jingles" in ann.command("sneak", re.compile("jingles|without a sound")):
            pass
        ann.command("save", "Saved.")
        server.kill()
        server.start()

        server.create("Bob").command("get all corpse", "Only its owner may take")
        ann = server.connect("Ann")
        ann.command("affects", "sneaking")
        ann.command("get all corpse", "You get a rake")
