"""A small world and a plugin, both of which a test may edit under a running server."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from harness.server import Server, mudserv

CAVE = """
[[rooms]]
id = 3
name = "The Cave"
flags = ["lit"]
exits.up.to = 1
"""
CRAB = """
[[mobs]]
id = 2
name = "a soft crab"
keywords = "crab"
presence = "A soft crab sidles here."
health = "1"
flags = ["sentinel"]
"""
SHELL = """
[[items]]
id = 2
name = "a pink shell"
keywords = "shell"
presence = "A pink shell lies here."
"""
CRAB_RESETS = '{ do = "mob", mob = 2, room = 1 }, { do = "mob", mob = 2, room = 2 },'
SHELL_RESET = '{ do = "item", item = 2, room = 1 },'
WAY_DOWN = "exits.down.to = 3"
ZONE = f"""
format = 1
id = 1
name = "The Isle"
resets = [
  {{ do = "mob", mob = 1, room = 1 }},
  {CRAB_RESETS}
  {SHELL_RESET}
]

[[rooms]]
id = 1
name = "The Strand"
flags = ["lit"]
triggers = [1]
exits.north = {{ to = 2, door.state = "closed" }}
{WAY_DOWN}

[[rooms]]
id = 2
name = "The Hut"
exits.south = {{ to = 1, door.state = "closed" }}
{CAVE}
[[mobs]]
id = 1
name = "a straw dummy"
keywords = "dummy"
presence = "A straw dummy stands here."
health = "30000"
damage = "0"
flags = ["sentinel"]
{CRAB}
[[items]]
id = 1
name = "a tin spoon"
keywords = "spoon"
presence = "A tin spoon lies here."
{SHELL}
[[triggers]]
id = 1
name = "Counting waves"
owner = "room"
types = ["speech"]
argument = "waves"
script = '''
set count 0
while 1
  eval count %count% + 1
  %echo% Wave %count% breaks.
  wait 1 s
done
'''
"""
PLUGIN = '''
import os
from dataclasses import dataclass

from mudserv.engine.dispatch import command
from mudserv.engine.text import Prompt, sentence
from mudserv.engine.world import Dialogue, Player


@dataclass
class Riddle(Dialogue):
    player: Player
    guesses: int = 0
    hint: str = "old"

    def prompt(self):
        return Prompt(sentence("Guess: ").spans, "riddle")

    def answer(self, line):
        self.guesses += 1
        fields = {name: value for name, value in vars(self).items() if name != "player"}
        self.player.tell("So far {fields}", fields=str(sorted(fields.items())))
        return self


@command("riddle")
def riddle(turn):
    """Be asked one."""
    turn.player.session.begin(Riddle(turn.player))


@command("dawdle")
def dawdle(turn):
    """Hold up the commands that follow."""
    turn.player.busy_until = turn.world.clock() + 1000
    turn.reply("You dawdle.")


@command("hurry")
def hurry(turn):
    """Let everyone's commands run."""
    for player in turn.world.players.values():
        player.busy_until = 0


@command("spout <count:number>")
def spout(turn, count):
    """Be told so many numbered lines."""
    for number in range(count):
        turn.reply("{number}:{noise};", number=str(number), noise=os.urandom(30).hex())


@command("jam")
def jam(turn):
    """Have the next exec fail."""
    execve = os.execve

    def fail(*_):
        os.execve = execve
        raise OSError("the exec is jammed")

    os.execve = fail
    turn.reply("Jammed.")
'''


class Isle(Server):
    def __init__(self, folder, *options, **keywords):
        self.zone, self.code = folder / "isle/zones/isle.toml", folder / "code"
        self.plugin = self.code / "riddles.py"
        write(self.zone, ZONE)
        write(folder / "isle/world.toml", 'format = 1\nname = "Isle"\nstarting_items = [1]\n')
        write(self.plugin, PLUGIN)
        write(
            self.code / "twisted/plugins/riddles_plugin.py",
            "from mudserv.api import Plugin\nriddles = Plugin('riddles', 'riddles')\n",
        )
        super().__init__(folder / "home", "--world", folder / "isle", *options, **keywords)
        self.environment["PYTHONPATH"] = str(self.code)

    def status(self):
        return json.loads(self.mudserv("status", "--json"))

    def addresses(self, kind):
        return [address for each, address in self.status()["addresses"] if each.startswith(kind)]

    def owner(self, name):
        client = self.create(name)
        self.mudserv("staff", name, "owner")
        return client

    def restart(self, *listeners, times=1):
        for _ in range(times):
            assert f"as process {self.process.pid}." in self.mudserv("restart")
            for client in listeners:
                client.expect("The game has restarted.")
        assert "not plain data" not in self.log, self.log

    def failed_restart(self):
        ended = mudserv("restart", "--home", self.home)
        assert ended.returncode == 1 and ended.stderr.count("\n") == 1, ended
        return ended.stderr

    def stored_items(self):
        with closing(sqlite3.connect(self.home / "mudserv.db")) as sql:
            rows = sql.execute("SELECT json_extract(data, '$.name'), held_by, holder FROM items")
            return sorted(
                (name, f"room {holder}" if by == "room" else by) for name, by, holder in rows
            )


def write(path: Path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def edit(path: Path, changes):
    text = path.read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    path.write_text(text)
