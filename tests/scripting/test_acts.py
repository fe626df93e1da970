import pytest

from mudserv.game.combat.damage import damage
from mudserv.game.movement.moving import transport
from mudserv.scripting import machine
from mudserv.scripting.language.values import plain
from mudserv.scripting.state import Waiting, variables_of
from tests.support.stage import BUTLER, CELLAR, HALL, MOUSE, YARD, stage, trigger


def watching(phrase, room=HALL, **fields):
    noting = trigger(
        BUTLER, "act", "set seen %arg%\nglobal seen", argument=phrase, number=0, **fields
    )
    game, ann = stage(noting)
    game.turn(transport, game.world, game.butler, game.world.rooms[room])
    return game, ann


def seen(game):
    return plain(variables_of(game.butler).get("seen", ""))


@pytest.mark.parametrize(
    ("phrase", "room", "typed", "words"),
    [
        ("has arrived.", YARD, "north", "Ann arrives."),
        ("door is opened from", CELLAR, "open down", "The door is opened from the other side."),
        ("attacks you", HALL, "kill butler", "Ann attacks you."),
    ],
)
def test_a_mob_sees_what_imported_triggers_listen_for(phrase, room, typed, words):
    game, ann = watching(phrase, room)
    ann.do(typed)

    assert seen(game) == words


def test_a_mob_sees_a_death():
    game, _ = watching("is dead")
    game.turn(damage, game.world, game.mob(MOUSE, HALL), 100)

    assert seen(game) == "a mouse is dead."


@pytest.mark.parametrize(("language", "heard"), [("rom_mobprog", True), ("merc_mobprog", False)])
def test_only_rom_finds_its_phrase_inside_a_word(language, heard):
    script = "mob ech Which one?"
    _, ann = stage(trigger(BUTLER, "speech", script, argument="quest", number=0, language=language))

    assert ("Which one?" in ann.do("say any quests?")) == heard


def test_waits_are_capped_across_the_game_and_those_of_the_dead_do_not_count(monkeypatch):
    monkeypatch.setattr(machine, "MAX_WAITS", 3)
    game, _ = stage(trigger(MOUSE, "load", "wait 100 s"))
    mice = [game.mob(MOUSE, HALL) for _ in range(4)]
    assert game.problems == ["stopped: 3 scripts are already waiting"]

    for mouse in mice:
        game.turn(damage, game.world, mouse, 100)
    waiting = [game.mob(MOUSE, HALL) for _ in range(3)]
    assert all(mouse.facet(Waiting).runs for mouse in waiting)
