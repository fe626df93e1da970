"""One metered interpreter for DG scripts and MOBprograms.

`language` compiles a trigger's source when it is first needed. `triggers` hooks the game's events,
`firing` picks a trigger, and `machine` steps through it, reading `fields` and calling `actions`.
"""

from mudserv.scripting.checking import check_script
from mudserv.scripting.service import ScriptService

__all__ = ["ScriptService", "check_script"]
