"""The bundled tables, for tests that are parametrized by them."""

from mudserv.engine.world.tables import Tables, term_table
from mudserv.game.magic.book import abilities_in
from mudserv.game.sky.calendar import calendar
from mudserv.game.tuning import classes

_TABLES = Tables()

ABILITIES = abilities_in(_TABLES)
CLASSES = _TABLES[classes]
CALENDAR = _TABLES[calendar]
TERMS = _TABLES[term_table]
HOUR = CALENDAR.hour_seconds
