"""A crowd of bots that type at random, in the starter world.

`python -m tests.support.mayhem HOURS [SEED]` runs them for longer than the test does.
"""

import re
import sys
from collections import Counter
from random import Random

import msgspec

from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.engine.world import Item, Player, everything_in, reaction
from mudserv.engine.world.world import player_behind
from mudserv.game.characters.progress import set_level
from mudserv.game.characters.pvp import Conduct, PlaySettings, between_players
from mudserv.game.characters.skills import proficiency
from mudserv.game.fights.events import Damaged
from mudserv.game.movement.moving import transport
from mudserv.game.targets import handle
from mudserv.importers import load_world
from mudserv.server.store.rows import PLAIN_PLAYER_FIELDS
from mudserv.testing import TestGame
from tests.support.audit import Audit
from tests.support.store_world import load, log_in
from tests.support.tables import ABILITIES, CLASSES

BOTS = 50
SECONDS_TO_TYPE = 3
BAG, LANTERN = 217, 216
NONSENSE = [
    *["all", "all.coin", "me", "in", "from", "to", "on", "up", "north", "coins", "read", "accept"],
    *["0", "-1", "1", "2", "9" * 30, "²", "0.", "*", "#1", "{x}", "<red>", "'", '""', "$1;$*"],
]
# What a sensible player might type. Without these, little that is typed at random would succeed.
PHRASES = re.split(
    r"\s*[|\n]\s*",
    """get {near} | get all | loot | get all bag | get all {near} | get {held} {held} | drop {held}
    put {held} bag | put {amount} coins bag | put {held} {near} | drop {amount} coins | open {near}
    give {held} {one} | give {amount} coins {one} | wear all | remove all | use {held}
    buy {digit} | buy 3*#{digit} | sell {held} | sell all | sacrifice {near} | quest accept 1
    kill {one} | kill {one} | kill {one} | flee | steal coins {one} | steal {held} {one}
    cast '{spell}' | cast '{spell}' {one} | cast '{spell}' {held} | follow {one} | group all
    split {amount} | order all get all | order all kill {one} | open {exit} | {exit} | {exit}
    donate {held}""",
)
# A random walk would seldom reach these rooms with the right words in mind.
ERRANDS = {
    219: ["deposit {amount}", "withdraw {amount}"],
    218: ["mail {name} hello", "mail", "mail reply 1", "mail delete 1"],
    227: ["write hello", "read 1", "remove 1"],
    209: ["buy {digit}", "sell {held}"],
    212: ["buy {digit}"],
    214: ["drop {held}"],
}
# Each shows that some part of the game was reached.
SIGNS = (
    *["You buy", "You sell", "You deposit", "You withdraw", "You give", "You put", "You drop"],
    *["is dead!", "You have been killed", "is on its way", "You collect", "Quest complete"],
    *["You cast", "You pin up", "The heap shifts", "You offer up", "joins your group", "Farewell"],
)


def name_of(number):
    return "Bot" + "".join("abcdefghij"[int(digit)] for digit in f"{number:02}")


class Mayhem:
    def __init__(self, source, seed):
        self._source, self._rng = source, Random(seed)
        self.harm_between_players = 0
        self.game = TestGame(source, seed=seed, extra=[reaction(Damaged)(self._note_harm)])
        self.seen = Counter()
        self.seats = [self._recruit(number) for number in range(BOTS)]
        self.audit = Audit(self.game.world)
        commands = self.game.scheduler.dispatcher.verbs(self.seats[0].player.rights).commands
        self._verbs = [each.verb for each in commands if not each.minor or self._rng.random() < 0.1]
        self._haunts = [room for room in self.game.world.rooms.values() if room.mobs or room.items]

    def _note_harm(self, world, harm):
        if harm.attacker is not None and between_players(harm.attacker, harm.target):
            self.harm_between_players += 1

    def _recruit(self, number):
        game = self.game
        seat = game.join(name_of(number), list(CLASSES)[number % len(CLASSES)])
        game.turn(set_level, game.world, seat.player, self._rng.choice([1, 1, 5, 12, 20, 40]))
        game.turn(lambda: game.world.pay(3000, payer=None, payee=seat.player))
        for item in (BAG, LANTERN):
            game.item(item, seat.player)
        return seat

    def allow_foul_play(self):
        self.game.world.part(Conduct).settings = PlaySettings(
            player_killing=True, player_theft=True
        )

    def run(self, seconds):
        for second in range(seconds):
            for number in range(second % SECONDS_TO_TYPE, BOTS, SECONDS_TO_TYPE):
                self._play(number)
            self.game.wait(1)
            if second % 60 == 0:
                self._check_books()
        self._check_books()

    def _check_books(self):
        for number in range(BOTS):
            self._read(number)
        self.audit.check()

    def _read(self, number):
        """One who has quit comes back, from the database."""
        told = self.seats[number].read()
        self.seen.update(sign for sign in SIGNS if sign in told)
        if self.seats[number].closed:
            self.seats[number] = log_in(self.game, name_of(number))
        return self.seats[number]

    def _play(self, number):
        seat, rng = self._read(number), self._rng
        if seat.session.queue:
            return
        if seat.session.dialogue:
            lines = [rng.choice(["/s", "/s", "/a", "", "Dear all", rng.choice(NONSENSE)])]
        elif seat.player.position != "standing" and rng.random() < 0.3:
            lines = ["stand"]
        elif rng.random() < 0.02:
            room, phrases = rng.choice(list(ERRANDS.items()))
            self._send(seat.player, self.game.world.rooms[room])
            lines = [self._phrase(seat.player, phrases) for _ in range(3)]
        else:
            if rng.random() < 0.06:
                company = rng.choice(list(self.game.world.players.values()))
                self._send(seat.player, rng.choice([*rng.sample(self._haunts, 2), company.room]))
            sensible = rng.random() < 0.6
            lines = [self._phrase(seat.player, PHRASES) if sensible else self._babble(seat.player)]
        for line in lines:
            seat.session.receive(line)

    def _send(self, player, room):
        self.game.turn(transport, self.game.world, player, room)

    def _words(self, player):
        rng, room = self._rng, player.room

        def one_of(things):
            return rng.choice([handle(each.keywords) for each in things] or NONSENSE)

        return {
            "held": one_of([*player.items, *player.worn]),
            "near": one_of(room.items),
            "one": one_of([each for each in room.characters if each is not player]),
            "name": name_of(rng.randrange(BOTS)),
            "exit": rng.choice([*room.exits] or ["up"]),
            "amount": rng.choice([1, 7, 7, 50, 50, player.gold + 1, player.gold // 2, player.bank]),
            "digit": rng.randrange(1, 8),
        }

    def _phrase(self, player, phrases):
        phrase, words = self._rng.choice(phrases), self._words(player)
        if "{spell}" in phrase:
            known = [name for name in ABILITIES if proficiency(self.game.world, player, name)]
            words["spell"] = self._rng.choice(known)
        return phrase.format(**words)

    def _babble(self, player):
        rng = self._rng
        words = [*map(str, self._words(player).values()), *rng.sample(NONSENSE, 4)]
        return " ".join([rng.choice(self._verbs), *rng.choices(words, k=rng.randrange(4))])

    def check_database(self):
        """A server that started now, from the database alone, would have the same game."""
        game = self.game
        game.scheduler.checkpoint()
        game.settle()
        after = TestGame(self._source, database=game.database)
        for player in game.world.players.values():
            assert portrait(load(after, player.name)) == portrait(player)
        assert left_about(after.world) == left_about(game.world)
        assert encoded(after.world.records.tables) == encoded(game.world.records.tables)


def encoded(value):
    """Plain data, whether or not it has been decoded since it was loaded."""
    return msgspec.json.decode(msgspec.json.encode(value))


def particulars(item):
    inside = item.holder.id if isinstance(item.holder, Item) and item.holder.durable else None
    slot = item.slot if isinstance(item.holder, Player) else None
    return item.proto, slot, inside, encoded(item.facets or None)


def portrait(player):
    fields = {name: getattr(player, name) for name in ("name", *PLAIN_PLAYER_FIELDS)}
    fields["gold"] += player.pets_gold
    held = [item for holder in (player, *player.pets) for item in everything_in(holder)]
    belongings = {item.id: particulars(item) for item in held if item.durable}
    return fields, player.room.id, belongings


def left_about(world):
    """What players have owned, and is now on a floor, in a chest or corpse, or with a mob."""
    items = (each for each in world.entities.values() if isinstance(each, Item) and each.durable)
    return {
        item.id: (item.proto, particulars(item)[2])
        for item in items
        if not player_behind(item.root)
    }


if __name__ == "__main__":
    mayhem = Mayhem(load_world(STARTER_WORLD), seed=int(sys.argv[2]) if sys.argv[2:] else 1)
    mayhem.run(round(float(sys.argv[1]) * 1800))
    assert not mayhem.harm_between_players
    mayhem.allow_foul_play()
    mayhem.run(round(float(sys.argv[1]) * 1800))
    mayhem.check_database()
    print("The books balance.", dict(mayhem.seen))
