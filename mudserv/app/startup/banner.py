"""What a start prints: where to connect, and how to become the owner."""

import shlex
import shutil
import sysconfig
from pathlib import Path

from mudserv.app.operations.requests import ServerReport
from mudserv.app.startup.home_checks import CheckedHome
from mudserv.app.startup.worlds import check_command, dialect_of
from mudserv.importers.counts import in_words


def banner(opening: CheckedHome, status: ServerReport) -> str:
    places, mudserv = status.addresses, _command()
    reading, home = opening.reading, shlex.quote(str(opening.home))
    lines = [f"{opening.name} is ready{' for a benchmark' if opening.benchmark else ''}."]
    if reading is not None:
        places = [*places, ("world", f"{reading.root} ({in_words(status.world)})")]
        rule_set = opening.rules.rule_set
        places.append(("rules", rule_set.name + (rule_set.summary and f" ({rule_set.summary})")))
    lines += [f"  {kind:<11} {where}" for kind, where in places]
    if reading is None:
        return "\n".join(
            [*lines, f"There is no game. For its state: {mudserv} status --home {home}"]
        )
    if reading.left_out:
        lines.append(f"Left out of the world, as unreadable: {reading.left_out}.")
    if any(problem.severity == "warning" for problem in reading.problems):
        check = check_command(reading.root, dialect_of(opening.home, opening.settings), mudserv)
        lines.append(f"The world runs, with warnings: {check}")
    lines.append(
        f"To become the owner, create a character and run: {mudserv} staff NAME owner --home {home}"
    )
    return "\n".join(lines)


def _command() -> str:
    """As it must be typed: a virtual environment, such as `make run`'s, is seldom on the path."""
    script = Path(sysconfig.get_path("scripts"), "mudserv")
    on_path = shutil.which("mudserv") == str(script)
    return "mudserv" if on_path or not script.exists() else shlex.quote(str(script))
