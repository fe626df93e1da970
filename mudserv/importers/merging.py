"""Adds the zones of one world to the folder of another."""

from pathlib import Path

import tomlkit
from msgspec.structs import replace

from mudserv.engine.content import folder
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.toml_writing import plain
from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.importers.renumbering import Renumbering


def add_to_world(
    source: WorldSource, world: WorldSource, root: Path, progress: folder.Progress = iter
) -> tuple[list[Zone], Renumbering]:
    """The zones as they were added. The world's own zone files are not touched."""
    renumbering = Renumbering(source.zones, Catalog(world))
    zones = renumbering.zones()
    zones[0] = replace(zones[0], helps=(*zones[0].helps, *source.manifest.helps))
    folder.save_zones(zones, root, progress)
    _extend_manifest(world.manifest, source.manifest, root)
    return zones, renumbering


def _extend_manifest(own: Manifest, added: Manifest, root: Path) -> None:
    """The newcomer's licence asks that its credits be shown too."""
    credits = own.credits
    if added.credits not in credits:
        credits = f"{credits}\n\n{added.credits}".strip()
    names = {social.name for social in own.socials}
    socials = tuple(social for social in added.socials if social.name not in names)
    path = root / folder.MANIFEST
    if not path.exists():
        folder.save(replace(own, credits=credits, socials=socials), path)
    elif socials or credits != own.credits:
        document = tomlkit.parse(WorldFiles().read(path))  # Keeps the builder's comments.
        if credits != own.credits:
            document["credits"] = tomlkit.string(credits, multiline=True)
        if socials:
            document.setdefault("socials", tomlkit.aot()).extend(map(plain, socials))
        folder.save_text(tomlkit.dumps(document), path)
