from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.engine.content.zone import Trigger
from mudserv.game.scripts import Scripts
from mudserv.importers import load_world
from mudserv.testing import TestGame


def test_a_line_that_is_no_command_of_the_game_is_found_in_a_mobs_script():
    world = TestGame(load_world(STARTER_WORLD)).world
    check = world.port(Scripts).check
    script = "say Hello\nsya hello\n'Hello\nsmile\nl\nmecho Hi\nGood morning, sir."
    trigger = Trigger(id=1, name="T", owner="mob", types=frozenset({"greet"}), script=script)
    assert check(trigger) == [(2, "there is no command 'sya'"), (7, "there is no command 'good'")]
    assert not [found for each in world.catalog.triggers.values() for found in check(each)]
