"""What an item's apply changes, in a family that keeps its five saving throws apart."""

from typing import Any, Final

from mudserv.engine.content.terms import Stat
from mudserv.importers.meanings import meaning

_OWN: Final = {
    "savingpara": Stat.SAVE_PARALYSIS,
    "savingrod": Stat.SAVE_ROD,
    "savingpetri": Stat.SAVE_PETRIFICATION,
    "savingbreath": Stat.SAVE_BREATH,
    "savingspell": Stat.SAVE_SPELL,
    "weight": Stat.BODY_WEIGHT,
    "charweight": Stat.BODY_WEIGHT,
    "charheight": Stat.HEIGHT,
}


def apply_named(name: str) -> Any:
    return _OWN.get("".join(filter(str.isalpha, name.lower()))) or meaning("applies", name)
