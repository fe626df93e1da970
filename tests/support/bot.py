"""What the bots that play a stock world have in common.

A bot knows the map and where each mob is, as a regular would. All that it does, it types.
"""

from collections import deque

from mudserv.engine.content.terms import DoorState, Stat
from mudserv.game.combat.corpses import owner_of
from mudserv.game.movement.moving import may_enter

DROWSY = {"combat": "[mobs]\nidle_seconds = 200\nwander_percent = 20"}
"""Mobs idle and wander less, since hours of game time pass."""


class Bot:
    needs_mana = False

    def __init__(self, game, *answers, name="Wren"):
        """`answers` are to the questions of creation."""
        self.game, self.world, self.seat = game, game.world, game.connect()
        password = "a long password"
        self.seat.do(name, "yes", password, password)
        for answer in answers:
            if self.seat.session.player is None:
                self.type(answer)
        self.player = self.seat.player

    def type(self, line):
        self.seat.session.receive(line)
        while self.seat.session.queue:
            self.game.wait(1)
        return self.seat.read()

    def avoids(self, room):
        raise NotImplementedError

    def routes(self):
        """Each room that it would walk to, nearest first, with the way there."""
        queue, seen = deque([(self.player.room, ())]), {self.player.room}
        while queue:
            room, route = queue.popleft()
            yield room, route
            for direction, way in room.exits.items():
                beyond = self.world.room(way.to)
                locked = way.door and way.door.state == DoorState.LOCKED
                if beyond is None or beyond in seen or locked:
                    continue
                seen.add(beyond)
                barred = beyond.terrain.needs or not may_enter(self.world, self.player, beyond)
                if not barred and not self.avoids(beyond):
                    queue.append((beyond, (*route, direction)))

    def go_to(self, wanted):
        """Walks to the nearest mob that is wanted, and returns it if it is still there."""
        for room, route in self.routes():
            if mob := next(filter(wanted, room.mobs), None):
                return mob if all(map(self.step, route)) and mob.room is room else None
        self.start_over()
        return None

    def start_over(self):
        """Nothing that it wants is within reach."""
        self.type("recall")
        self.game.wait(30)

    def step(self, direction):
        if self.player.moves < 12:
            self.recover()
        here = self.player.room
        if direction in here.exits and here.exits[direction].door:
            self.type(f"open {direction}")
        self.type(direction)
        return self.player.room is not here and self.player.opponent is None

    def recover(self):
        """After a death, it also sleeps until its belongings have come back."""
        player = self.player
        self.type("sleep")
        corpses = [each for each in self.world.items_of[-1] if owner_of(each) == player.id]
        while not player.awake and (
            player.health < player.stat(Stat.HEALTH)
            or player.moves < 60
            or (self.needs_mana and player.mana < player.stat(Stat.MANA))
            or any(each.present for each in corpses)
        ):
            self.game.wait(60)
        self.type("stand")
        self.type("wear all")
