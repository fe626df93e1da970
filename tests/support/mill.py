"""Small worlds on disk, for real servers."""

from tests.support.store_world import ZONE


def write_mill(folder):
    """Two rooms, in which everyone starts with a spoon."""
    (folder / "zones").mkdir(parents=True)
    (folder / "world.toml").write_text('format = 1\nname = "Millbrook"\nstarting_items = [1]\n')
    (folder / "zones" / "mill.toml").write_text(f"format = 1\n{ZONE}")
    return folder
