"""The game's own pages. Each tells only what a stranger may know."""

from collections.abc import Sequence
from typing import Final, TypeVar

from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.text import document, markup
from mudserv.engine.world import Player, Rights, Role, World
from mudserv.frontends.web.site.declaration import Facts, Visit, web_page
from mudserv.frontends.web.site.rendering import BUNDLED
from mudserv.game.characters.figures import Sheet, calling_in
from mudserv.game.characters.titles import after_name
from mudserv.game.clans.records import Clan, Clans, Rank
from mudserv.game.clients.preferences import Preferences
from mudserv.game.communication.notices import notice
from mudserv.game.help.manual import general_topics, manual_for

T = TypeVar("T")

PAGE_LENGTH: Final = 100

_PUBLIC_FIGURES: Final = ("level", "race", "class")


def _paged(rows: Sequence[T], visit: Visit) -> tuple[Sequence[T], Facts]:
    """Returns the rows of the page that was asked for, and the facts that lead to the others."""
    end = visit.page * PAGE_LENGTH
    return rows[end - PAGE_LENGTH : end], {
        "count": len(rows),
        "previous": visit.page - 1 or None,
        "next": visit.page + 1 if len(rows) > end else None,
    }


def _person(world: World, player: Player) -> Facts:
    sheet, clan = world.part(Sheet), world.part(Clans).of(player.id)
    figures = sheet.facts([
        entry.read(world, player) if key in _PUBLIC_FIGURES else None
        for key, entry in sheet.entries.items()
    ])  # fmt: skip
    staff = player.role != Role.PLAYER
    return {
        "name": player.name,
        "title": after_name(player),
        "calling": player.role.value if staff else calling_in(figures),
        **{fact.key: fact.value for fact in figures},
        "staff": staff,
        "clan": clan and clan.tag,
        "has_page": player.facet(Preferences).web_page,
    }


@web_page("who", BUNDLED / "who.html", label="Who")
def who(world: World, visit: Visit) -> Facts | None:
    if visit.path:
        return None
    names = sorted([name for name, each in world.players.items() if not each.staff_invisible])
    shown, paging = _paged(names, visit)
    return {**paging, "players": [_person(world, world.players[name]) for name in shown]}


@web_page("characters", BUNDLED / "character.html")
async def character(world: World, visit: Visit) -> Facts | None:
    """A page that is turned off answers as an unknown name does. Hidden staff seem to be away."""
    player = await visit.load_player(visit.path)
    if player is None or not player.facet(Preferences).web_page:
        return None
    clan = world.part(Clans).of(player.id)
    return {
        **_person(world, player),
        "heading": player.name,
        "clan_name": clan and clan.name,
        "rank": clan and clan.title(clan.members[player.id]),
        "playing": player.present and not player.staff_invisible,
    }


@web_page("help", BUNDLED / "help.html", label="Help")
def help_(world: World, visit: Visit) -> Facts | None:
    manual = manual_for(world, Rights.PLAYER)
    entries, subjects = [], []
    if visit.path:
        if not (entries := manual.find(visit.path)):
            return None
    elif visit.query:
        entries = manual.find(visit.query)
        found = manual.search(visit.query) or ([] if entries else manual.near(visit.query))
        subjects = [("Mentioned in" if entries else "Found", found[:PAGE_LENGTH])]
    else:
        subjects = _contents(world)
    return {
        "heading": f"Help: {visit.path or visit.query}".removesuffix(": "),
        "query": visit.query,
        "entries": [
            {"keyword": entry.keywords[0].lower(), "text": document(entry.text)}
            for entry in entries
        ],
        "subjects": [
            {"subject": subject, "topics": [{"keyword": keyword} for keyword in keywords]}
            for subject, keywords in subjects
            if keywords
        ],
        "found": bool(entries) or any(keywords for _, keywords in subjects),
    }


def _contents(world: World) -> list[tuple[str, list[str]]]:
    written = {"Topics": general_topics(world), "This world": world.catalog.manifest.helps}
    subjects = {
        subject: [
            each.keywords[0].lower() for each in helps if each.keywords and not each.staff_only
        ]
        for subject, helps in written.items()
    }
    commands = world.part(Dispatcher).verbs(Rights.PLAYER).commands
    for command in sorted(commands, key=lambda each: (each.topic, each.verb)):
        if not (command.minor and command.topic == "socials"):
            subjects.setdefault((command.topic or "other").capitalize(), []).append(command.verb)
    return list(subjects.items())


@web_page("news", BUNDLED / "news.html", label="News")
def news(world: World, visit: Visit) -> Facts | None:
    return None if visit.path else {"text": notice(world, "news")}


@web_page("zones", BUNDLED / "zones.html", label="Zones")
def zones(world: World, visit: Visit) -> Facts | None:
    if visit.path:
        return None
    known = [zone for zone in world.catalog.with_rooms() if not zone.closed]
    known.sort(key=lambda zone: (not zone.levels, zone.levels or (), zone.name))
    shown, paging = _paged(known, visit)
    rows = [
        {
            "name": markup.strip(zone.name),
            "levels": zone.levels and {"lowest": zone.levels[0], "highest": zone.levels[1]},
            "builders": markup.strip(zone.builders),
        }
        for zone in shown
    ]
    return {**paging, "zones": rows}


@web_page("clans", BUNDLED / "clans.html", label="Clans", feature="clans")
def clans(world: World, visit: Visit) -> Facts | None:
    if not visit.path:
        known = sorted(world.part(Clans).by_id.values(), key=lambda each: each.name.lower())
        shown, paging = _paged(known, visit)
        return {**paging, "clan": None, "clans": [_summary(each) for each in shown]}
    if (clan := world.part(Clans).named(visit.path)) is None:
        return None
    ranked: list[tuple[int, Rank]] = sorted(clan.members.items(), key=lambda each: -each[1])
    members, paging = _paged(ranked, visit)
    rows = [
        {"name": world.roster.name_of(each), "rank": clan.title(rank)} for each, rank in members
    ]
    return {**paging, "heading": clan.name, "clan": _summary(clan) | {"members": rows}}


def _summary(clan: Clan) -> dict[str, object]:
    return {"name": clan.name, "tag": clan.tag, "motto": clan.motto, "size": len(clan.members)}
