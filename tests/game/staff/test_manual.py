import re
from pathlib import Path

from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.world import Role

MANUAL = (Path(__file__).parents[3] / "docs" / "staff.md").read_text()


def test_each_command_is_listed_under_the_least_role_that_has_it(game):
    verbs = {role: game.world.part(Dispatcher).verbs(role.rights).by_name for role in Role}
    tables = re.findall(r"^\| (Builder|Admin|Owner) \| \|\n((?:\|.*\n)+)", MANUAL, re.MULTILINE)
    listed = {
        verb: role.lower()
        for role, rows in tables
        for verb in re.findall(r"^\| `(\w+)", rows, re.MULTILINE)
    }
    for verb, role in listed.items():
        assert next(each for each in Role if verb in verbs[each]) == role, verb
    for command in verbs[Role.OWNER].values():
        module = getattr(command.handler, "func", command.handler).__module__
        assert command.verb in listed or not module.startswith("mudserv.game.staff.commands")
