"""Every trigger of the starter world, set off as a player would."""

import pytest

from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.engine.content.terms import Condition
from mudserv.engine.world import Affect
from mudserv.game.characters.affects import apply_affect
from mudserv.game.characters.presence import extract
from mudserv.game.combat.death import kill
from mudserv.game.quests.quests import Journal
from mudserv.game.rooms.resets import reset_zone
from mudserv.importers import load_world
from mudserv.scripting import check_script
from mudserv.scripting.state import trigger_ids
from tests.support.stage import ScriptedGame


@pytest.fixture(scope="module")
def source():
    return load_world(STARTER_WORLD)


class Visit:
    """A sturdy player, beside whatever has the trigger."""

    def __init__(self, source, trigger_id):
        self.game = game = ScriptedGame(source)
        world = self.world = game.world
        self.seat = game.join("Ann")
        self.player = player = self.seat.player
        player.holy_light, player.gold = True, 100
        player.base |= {"health": 10**6, "damroll": -100}
        gills = Affect(name="gills", conditions=frozenset({Condition.WATER_BREATHING}))
        game.turn(apply_affect, world, player, gills, None)
        player.health = 10**6
        kind = world.catalog.triggers[trigger_id].owner
        protos = getattr(world.catalog, f"{kind}s").values()
        has = {"room": lambda each: trigger_ids(world.rooms[each.id])}.get(kind)
        proto = next(each for each in protos if trigger_id in (has(each) if has else each.triggers))
        if kind == "item":
            player.level = max(1, proto.level)
            self.owner = game.item(proto.id, player.room)
        else:
            self.owner = next(iter(world.mobs_of[proto.id])) if kind == "mob" else None
            room = self.owner.room if self.owner else world.rooms[proto.id]
            game.turn(world.place, player, room)
        game.item(216, player, "light")

    def do(self, step):
        game, world, room = self.game, self.world, self.player.room
        word, _, rest = step.partition(" ")
        if word == "ARRIVE":
            way, outside = next(
                (direction, world.rooms[way.to])
                for direction, way in room.exits.items()
                if way.door is None and world.rooms[way.to].exits[direction.opposite].to == room.id
            )
            game.turn(world.place, self.player, outside)
            self.seat.session.receive(way.opposite)
        elif word == "LEAVE":
            self.seat.session.receive(next(iter(room.exits)))
        elif word == "WAIT":
            game.wait(int(rest))
        elif word == "HAVE":
            game.item(int(rest), self.player)
        elif word == "WOUND":
            self.owner.health //= 3
        elif word == "SLAY":
            game.turn(kill, world, self.owner, self.player)
        elif word == "PURGE":
            for mob in list(room.mobs):
                game.turn(extract, world, mob)
        elif word == "FINISH":
            self.player.facet(Journal).finished.add(int(rest))
        elif word == "RESET":
            game.turn(reset_zone, world, room.zone)
        else:
            self.seat.session.receive(step)
        game.settle()


PLAYS = {
    100: ("say Hello!", "Hello, Ann! Oh, that went well."),
    101: ("get coat; wear coat", "sand in the cuffs"),
    110: ("north; get coat; WAIT 1; look", "hangs on the nearest peg"),
    111: ("n; n; open chest; get pin chest; WAIT 1; look in chest", "  a belaying pin"),
    112: ("PURGE; ARRIVE", "eating an agenda"),
    200: ("ARRIVE", "You will be Ann."),
    201: ("say what debt?", "Forty installments"),
    202: ("WAIT 1800", "The lighthouse kindles"),
    203: ("give 5 coins marian", "never held a bottle"),
    204: ("say I wish for rain", "dolphin hiccups"),
    205: ("WAIT 900", "The peas draw back"),
    206: ("ARRIVE", "Not yet, Ann."),
    207: ("listen; listen", "clicks round to 2."),
    208: ("HAVE 224; give pie gull", "and then, after thought, the pie"),
    209: ("bow", "Very civil."),
    210: ("ARRIVE", "behind a newspaper"),
    211: ("LEAVE", "counts you out"),
    212: ("HAVE 203; drop knife", "hands a gutting knife straight back"),
    213: ("get flask; drink flask", "reaches your boots"),
    214: ("SLAY; RESET", "A moth comes in"),
    220: ("FINISH 205; ARRIVE", "High water at ten past six"),
    300: ("take marrow", "somebody coughs"),
    301: ("say any mail?", "Two miles out"),
    302: ("SLAY", "A mouse climbs out"),
    400: ("ring bell; inventory", "noses into your hand"),
    401: ("ARRIVE", "appears to regret the phrase"),
    402: ("SLAY", "Finished with engines"),
    403: ("WAIT 900", "three notes of a waltz"),
    404: ("get receipt", "Quill should see this"),
    500: ("say we are worth our salt", "The Deep Level"),
    501: ("say worth our salt", "The Shaft Head"),
    502: ("kill foreman; WAIT 200", "Who signed you in?"),
    600: ("ARRIVE", "Three words."),
    601: ("WAIT 900", "cry of a curlew"),
    602: ("get umbrella; hold umbrella", "heels leave the ground"),
    700: ("ARRIVE", "over the weekend"),
    701: ("WOUND; kill receiver", "late fee"),
    702: ("say Paid in full.", "I know it was."),
    703: ("kill receiver; WAIT 200", "They built a wall."),
    704: ("SLAY", "largest bath in the world"),
}


def test_every_trigger_is_sound_and_is_played_here(source):
    triggers = [trigger for zone in source.zones for trigger in zone.triggers]
    assert sorted(trigger.id for trigger in triggers) == sorted(PLAYS)
    assert [problem for trigger in triggers for problem in check_script(trigger)] == []


@pytest.mark.parametrize("trigger_id", PLAYS)
def test_playing(source, trigger_id):
    steps, expected = PLAYS[trigger_id]
    visit = Visit(source, trigger_id)
    for step in (*steps.split("; "), "WAIT 10"):
        visit.do(step)
    assert expected in visit.seat.read()
    assert visit.game.problems == []
