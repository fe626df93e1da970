"""Fills in the fields that follow from an edit, unless the edit set them itself."""

import re
from typing import Final

from mudserv.building.model.entries import Data
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.references import TABLES
from mudserv.engine.text import markup

_SMALL_WORDS: Final = frozenset({"a", "an", "the", "some", "of", "and"})
_NEEDED_BY_KIND: Final[dict[str, Data]] = {
    "weapon": {"slots": ["wield"], "weapon": {"damage": "1d6"}},
    "light": {"slots": ["light"]},
}


def keywords_for(name: str) -> list[str]:
    words = re.findall(r"[\w'-]+", markup.strip(name).lower())
    return [word for word in words if word not in _SMALL_WORDS] or words


def completed(catalog: Catalog, kind: str, before: Data, after: Data) -> Data:
    if kind == "item":
        if "weapon" in after and "weapon" not in before:
            after = {"kind": "weapon", **after}
        if after.get("kind") != before.get("kind"):
            after = _NEEDED_BY_KIND.get(after.get("kind", ""), {}) | after
    if kind in ("mob", "item") and after.get("name", before["name"]) != before["name"]:
        followers = _following_name(catalog, kind, before, after["name"])
        after = after | {f: text for f, text in followers.items() if after.get(f) == before.get(f)}
    return after


def _following_name(catalog: Catalog, kind: str, old: Data, name: str) -> dict[str, str]:
    """Keywords that a builder chose for this very entry are kept, since scripts may use them."""
    keywords = old["keywords"].split()
    is_copy = any(
        other.name == old["name"] and other.keywords == old["keywords"] and other.id != old["id"]
        for other in getattr(catalog, TABLES[kind]).values()
    )
    kept = [] if is_copy or keywords == keywords_for(old["name"]) else keywords
    fields = {"keywords": " ".join(dict.fromkeys([*kept, *keywords_for(name)])) or old["keywords"]}
    if "presence" in old:

        def renamed(found: re.Match[str]) -> str:
            return name[:1].upper() + name[1:] if found.start() == 0 else name

        mention = rf"(?i)(?<!\w){re.escape(old['name'])}(?!\w)"
        fields["presence"] = re.sub(mention, renamed, old["presence"])
    return fields
