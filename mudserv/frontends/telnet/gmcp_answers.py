"""GMCP requests that only ask. Each gets the JSON that came, and returns a message or nothing."""

from collections.abc import Iterable
from itertools import islice
from typing import Final

import msgspec

from mudserv.engine.text import document
from mudserv.engine.world import Item, Player, World
from mudserv.frontends.telnet import gmcp
from mudserv.frontends.telnet.packages import item_body
from mudserv.game.characters.skills import proficiency
from mudserv.game.display.views import body_of, item_view
from mudserv.game.items.handling import holds_things, is_shut
from mudserv.game.items.item_lines import in_plain_view
from mudserv.game.magic.book import Ability
from mudserv.game.targets import lying, reachable
from mudserv.game.training.commands import repertoire_of

MAX_ITEMS: Final = 500


def _listing(location: str, items: Iterable[Item]) -> bytes:
    listed = [item_body(item_view(item)) for item in islice(items, MAX_ITEMS)]
    return gmcp.message("Char.Items.List", {"location": location, "items": listed})


def _room_items(world: World, player: Player, json: bytes) -> bytes:
    body = body_of(player)
    return _listing("room", in_plain_view(body, lying(body.room)))


def _contents(world: World, player: Player, json: bytes) -> bytes:
    wanted, body = msgspec.json.decode(json, type=int, strict=False), body_of(player)
    holder = next((item for item in reachable(body) if item.id == wanted), None)
    if holder is None or not body.can_see(holder) or not holds_things(holder) or is_shut(holder):
        return b""
    return _listing(f"rep{wanted}", filter(body.can_see, holder.items))


class _Wanted(msgspec.Struct):
    group: str = ""
    name: str = ""


def _skills(world: World, player: Player, json: bytes) -> bytes:
    given = msgspec.json.decode(json, type=_Wanted | str | None)  # Some send "" for no body.
    wanted = given if isinstance(given, _Wanted) else _Wanted()
    groups: dict[str, dict[str, Ability]] = {}
    for each in repertoire_of(world, player):
        groups.setdefault("skills" if each.is_skill else "spells", {})[each.name] = each

    def percents(group: str) -> list[int]:
        return [proficiency(world, player, name) for name in groups[group]]

    if (group := wanted.group.lower()) not in groups:
        ranks = {
            each: f"{sum(map(bool, percents(each)))} of {len(groups[each])}" for each in groups
        }
        body = [{"name": name, "rank": rank} for name, rank in ranks.items()]
        return gmcp.message("Char.Skills.Groups", body)
    if ability := groups[group].get(wanted.name.lower()):
        info = "\n".join(map(str, document(ability.help)))
        return gmcp.message(
            "Char.Skills.Info", {"group": group, "skill": ability.name, "info": info}
        )
    known = [f"{percent}%" for percent in percents(group)]
    return gmcp.message(
        "Char.Skills.List", {"group": group, "list": [*groups[group]], "desc": known}
    )


ANSWERS: Final = {
    "char.items.room": _room_items,
    "char.items.contents": _contents,
    "char.skills.get": _skills,
}
