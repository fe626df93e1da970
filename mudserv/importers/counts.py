"""How much a world holds."""

import re
from collections.abc import Mapping

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.terms import Language
from mudserv.engine.content.zone import WorldSource


def count_entries(source: WorldSource) -> dict[str, int]:
    catalog = Catalog(source)
    programs = {each.id for each in catalog.triggers.values() if each.language != Language.DG}
    exits = [way for room in catalog.rooms.values() for way in room.exits.values()]
    return {
        "zones": len(catalog.zones),
        "rooms": len(catalog.rooms),
        "mobs": len(catalog.mobs),
        "objects": len(catalog.items),
        "shops": len(catalog.shops),
        "triggers": len(catalog.triggers) - len(programs),
        "mobprogs": sum(each in programs for mob in catalog.mobs.values() for each in mob.triggers),
        "quests": len(catalog.quests),
        "helps": len(source.manifest.helps) + sum(len(zone.helps) for zone in source.zones),
        "socials": len(source.manifest.socials),
        "resets": sum(len(zone.resets) for zone in source.zones),
        "exits": len(exits),
        "exits_to_no_room": sum(way.to not in catalog.rooms for way in exits),
    }


def in_words(counts: Mapping[str, int]) -> str:
    """As in "1 zone, 3 rooms". The first word of each kind is a plural."""
    return ", ".join(
        f"{count:,} {re.sub(r's(?=_|$)', '', kind) if count == 1 else kind}".replace("_", " ")
        for kind, count in counts.items()
    )
