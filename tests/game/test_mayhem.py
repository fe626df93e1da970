"""Players type whatever comes into their heads. Nothing may fault, vanish or multiply."""

from random import Random

from mudserv.engine.content.terms import ItemKind
from mudserv.engine.world import Item

TOPICS = {"moving", "items", "looking", "talking", "trading", "writing", "quests", "settings"}
TOPICS |= {"information", "equipment", "food", "reports", "asking"}
# These destroy things or mint coins, as they should.
CONSUMING = {"eat", "junk", "sacrifice"}
THINGS = [
    "sword",
    "bag",
    "key",
    "chest",
    "loaf",
    "torch",
    "ring",
    "pike",
    "shield",
    "flask",
    "well",
]
WORDS = [
    *THINGS,
    *THINGS,
    *[f"{prefix}{thing}" for prefix in ("all.", "2.", "3*") for thing in ("bag", "ring", "loaf")],
    *["all", "all", "ann", "bob", "cy", "me", "5 coins", "coins", "in", "from", "to", "gate", "n"],
    *["1", "0", "-1", "9" * 30, "²", "0.", "*", "#", "{x}", "<red>", "'", '""', "read", "accept"],
]


def test_random_commands_conserve_items_and_coins(game, trio, make, put_in):
    world, rng = game.world, Random(7)
    verbs = game.scheduler.dispatcher.verbs(trio[0].player.rights).commands
    verbs = [each.verb for each in verbs if each.topic in TOPICS and each.verb not in CONSUMING]
    verbs = [verb for verb in verbs if verb not in ("alias", "down", "run", "search")]
    verbs += ["get", "put", "give", "drop", "wear", "remove"] * 8
    for thing in THINGS:
        make(thing, 1, 3)
    make("board", 1), make("postman", 1)
    for seat in trio:
        seat.player.gold = 100

    def census():
        items = [each for each in world.entities.values() if isinstance(each, Item)]
        piled = sum(item.proto.coins for item in items)
        purses = sum(seat.player.gold + seat.player.bank for seat in trio)
        return {item for item in items if item.proto.kind != ItemKind.MONEY}, piled + purses

    before = census()
    for _ in range(8000):
        seat = rng.choice(trio)
        typed = " ".join([rng.choice(verbs), *rng.choices(WORDS, k=rng.randrange(4))])
        seat.do(typed)
        assert census() == before, typed
        if seat.session.dialogue:
            seat.do(rng.choice(WORDS), "/s")
        if rng.random() < 0.1:
            put_in(1, seat)
    assert any(seat.player.worn for seat in trio), "the commands must sometimes succeed"
