"""Scripts in a real server, and what they remember of a player after it is killed."""

from harness.server import Server

ZONE = '''format = 1
id = 1
name = "Well"
rooms = [{ id = 1, name = "The Well", triggers = [1] }]
items = [{ id = 1, name = "a pebble", keywords = "pebble" }]

[[triggers]]
id = 1
name = "Wishing"
owner = "room"
types = ["command"]
argument = "wish"
script = """
eval wishes %actor.wishes% + 1
remote wishes %actor.id%
%load% obj 1 %actor%
wait 2
%send% %actor% Wish %wishes% is for %arg%.
while 1
done
"""
'''


def write_well(tmp_path, zone):
    world = tmp_path / "world"
    (world / "zones").mkdir(parents=True)
    (world / "world.toml").write_text('format = 1\nname = "Well"\nstart_room = 1\n')
    (world / "zones" / "well.toml").write_text(zone)
    return world


def test_a_players_variables_survive_a_crash_and_a_runaway_is_logged(tmp_path):
    world = write_well(tmp_path, ZONE)
    with Server(tmp_path / "home", "--world", world) as server:
        ann = server.create("Ann")
        server.mudserv("staff", "Ann", "builder")
        ann.command("wish <red>%actor.gold(9)%", "Wish 1 is for <red>%actor.gold(9)%.")
        ann.expect("[wiznet] Trigger 1 (Wishing)")

        server.kill()
        assert "Trigger 1 (Wishing) on room 1, line 7: stopped" in server.log
        server.start()

        server.connect("Ann").command("wish rain", "Wish 2 is for rain.")


def test_a_wait_goes_on_after_a_hot_restart(tmp_path):
    script = (
        "set asked %arg%\nwhile !%self.answered%\n  wait 1 s\ndone\n%send% %actor% Here is %asked%."
    )
    answer = '[[triggers]]\nid = 2\nname = "Answer"\nowner = "room"\ntypes = ["speech"]\n'
    answer += 'argument = "now"\nscript = "set answered 1\\nglobal answered"\n'
    zone = ZONE[: ZONE.index('script = """')].replace("[1]", "[1, 2]")
    world = write_well(tmp_path, f'{zone}script = """\n{script}\n"""\n{answer}')
    with Server(tmp_path / "home", "--world", world) as server:
        ann = server.create("Ann")
        ann.send("wish rain")
        ann.command("say wait", "You say")

        server.mudserv("restart")
        ann.command("say now", "Here is rain.")
