"""A bot that plays the starter world as a new player would: it reads, and it types.

It is told nothing of the world, and looks at nothing but the lines and prompts that it is sent.
"""

import re
from collections import Counter

from mudserv.engine.text import ROLES, Line
from mudserv.engine.text.style import plain_text

BACK = {"north": "south", "east": "west", "up": "down"}
BACK |= {there: back for back, there in BACK.items()}
WORTH_FIGHTING = ("no match for you", "little trouble", "fair match")
# How each class opens a fight, and what it does in each round.
TACTICS = {
    "warrior": ("kill", "kick"),
    "cleric": ("kill", "cast cause light"),
    "mage": ("cast magic missile", "cast magic missile"),
    "thief": ("backstab", "trip"),
}


class Newcomer:
    def __init__(self, game, class_name, rng):
        self._game, self._rng = game, rng
        self._seat = game.connect()
        self._opening, self._attack = TACTICS[class_name]
        self._visits = Counter()
        self._beyond = {}
        self.transcript = []
        self.lines = []
        for answer in ("Wren", "yes", "a long password", "a long password", class_name, "", ""):
            self.type(answer)

    def type(self, line):
        """Returns the reply, having waited out any lag."""
        self._seat.session.receive(line)
        self.transcript.append(f"> {line}")
        while self._seat.session.queue:
            self._game.wait(0.5)
        return self.wait(0.5)

    def wait(self, seconds):
        self._game.wait(seconds)
        self.lines = [each for each in self._seat.messages if isinstance(each, Line)]
        self.transcript.append(self._seat.read())
        return self.transcript[-1]

    def in_style(self, role):
        """The words of the last reply that were colored for this role."""
        look = ROLES[role]._replace(actions=())
        spans = (span for line in self.lines for span in line.spans)
        return [text for text, style in spans if style._replace(actions=()) == look]

    @property
    def level(self):
        return int(re.search(r"level (\d+)", self.type("score"))[1])

    @property
    def fitness(self):
        """The lesser of health and mana, as a part of the whole."""
        gauges = re.findall(r"(\d+)/(\d+)", plain_text(self._seat.prompt.spans))
        return min(int(now) / int(most) for now, most in gauges[:2])

    def follow_the_tutorial(self):
        """Types whatever each room says to, until one says nothing."""
        self.type("look")
        while hints := self.in_style("command"):
            for hint in hints:
                reply = self.type(hint)
                if hint.startswith("kill"):
                    self._fight_on(reply)
                if hint in BACK:
                    break

    def seek_a_hunting_ground(self):
        """The tutorial ends by saying that easy fights lie south."""
        town = self._zone()
        while (zone := self._zone()) == town:
            self.type("south")
        return zone

    def hunt_a_room(self, zone):
        """Fights whatever is easy here, and moves on."""
        if self._zone() != zone:
            self.type("get all corpse")
            self.type("wear all")
            self.seek_a_hunting_ground()
        if "On offer" in self.type("quest list"):
            self.type("quest accept 1")
        while prey := self._prey():
            if not self._fight_on(self.type(f"{self._opening} {prey}")):
                break
            self.type("get all corpse")
            self.type("wear all")
            self._recover()
        self._recover()
        self._wander(zone)

    def _zone(self):
        return re.search(r"You are in (.*)\.", self.type("where"))[1]

    def _prey(self):
        self.type("look")
        for word in dict.fromkeys(re.findall(r"[a-z]{3,}", " ".join(self.in_style("mob")))):
            verdict = self.type(f"consider {word}")
            if any(phrase in verdict for phrase in WORTH_FIGHTING):
                return word
        return None

    def _fight_on(self, told):
        """Returns whether it won."""
        for _ in range(60):
            if "is dead!" in told:
                return True
            if "You have been killed" in told or "You got away" in told:
                break
            told = self.type("flee" if "much more of this" in told else self._attack)
            if "On whom?" in told:
                break
            told += self.wait(1.5)
        return False

    def _recover(self):
        if self.fitness < 0.6:
            self.type("rest")
            while self.fitness < 0.9:
                self.wait(5)
            self.type("stand")

    def _wander(self, zone):
        """Toward the room that it has seen least, but never far out of the zone or the light."""
        here = self.type("look").partition("\n")[0]
        ways = self.in_style("exit")
        self._rng.shuffle(ways)
        way = min(ways, key=lambda way: self._visits[self._beyond.get((here, way))])
        there = self._beyond[here, way] = self.type(way).partition("\n")[0]
        self._visits[there] += 1
        if "too dark" in there or self._zone() != zone:
            self._visits[there] += 100
            self.type(BACK[way])
