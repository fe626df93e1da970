"""Set a character against a mob, to see how the fight goes.

It works on a copy of the home's database, so it changes nothing, and the server may be running.
The character fights in the gear and under the spells that they have.
The mob wears what its reset gives it and uses its skills and spells, and each fight goes to the
end. A hit is a swing that took health.
"""

import argparse
import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import fmean
from typing import Any, Final

from twisted.python.failure import Failure

from mudserv.app.arena import Arena, FightResult, Swings
from mudserv.app.home import Home, add_home_option
from mudserv.app.problem import OperatorError
from mudserv.app.startup.identity import WORLD_FACT, Identity
from mudserv.app.startup.plugins import choice_of
from mudserv.app.startup.worlds import dialect_of, read_runnable
from mudserv.engine.content.prototypes import MobProto
from mudserv.engine.text import markup, printable
from mudserv.engine.world import Player
from mudserv.engine.world.tables import term_table
from mudserv.server.store import Database

MAX_ROUNDS: Final = 1_000_000
_PLAIN_ROUNDS: Final = 30_000
"""Enough to tell a hit rate of one in twenty to within a twentieth of itself."""
_ROUNDS: Final = 2_000


def _rounds(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= MAX_ROUNDS):
        raise argparse.ArgumentTypeError(f"expected a number from 1 to {MAX_ROUNDS:,}")
    return int(text)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("player", metavar="PLAYER")
    parser.add_argument("mob", type=int, metavar="MOB_VNUM")
    add_home_option(parser)
    parser.add_argument(
        "--rounds",
        type=_rounds,
        metavar="N",
        help=f"how many to fight (default: {_ROUNDS}, or {_PLAIN_ROUNDS} with --plain)",
    )
    manner = parser.add_mutually_exclusive_group()
    manner.add_argument(
        "--typing", default="", metavar="LINE", help="a command to use all the while, such as kick"
    )
    manner.add_argument(
        "--plain",
        action="store_true",
        help="an unequipped mob, no special moves or skill gains, both sides refilled each round",
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(arguments: argparse.Namespace) -> None:
    home = arguments.home
    home.require_game()
    with home.database_problems(), closing(Database.copy_of(home.database)) as database:
        arena = _arena(home, database, arguments.plain)
        proto = arena.world.catalog.mobs.get(arguments.mob)
        if proto is None:
            raise OperatorError(f"the world has no mob {arguments.mob}")
        arena.admit(_player(arena, arguments.player))
        report = _report(arena, proto, arguments)
    print(json.dumps(report, indent=2) if arguments.json else "\n".join(_lines(report)))


def _arena(home: Home, database: Database, plain: bool) -> Arena:
    choice, plugins, settings = choice_of(home)
    path = home.path / settings.world if settings.world else home.world
    if not (settings.world or path.exists()):
        known = database.fact(WORLD_FACT, Identity)
        if known is None:
            raise OperatorError(f"the home {home} has no world yet: start its server once")
        path = Path(known.path)
    terms = choice.load(plugins).tables[term_table]
    source = read_runnable(path, dialect_of(home, settings), terms=terms).source
    return Arena(source, database, choice, plugins, plain=plain)


def _player(arena: Arena, name: str) -> Player:
    found: list[Player | Failure | None] = []
    arena.game.store.load_player(name).addBoth(found.append)
    if isinstance(found[0], Failure):
        raise OperatorError(f"the character {name} cannot be read: {found[0].value}")
    if found[0] is None:
        raise OperatorError(f"there is no character named {name}")
    return found[0]


def _report(arena: Arena, proto: MobProto, arguments: argparse.Namespace) -> dict[str, Any]:
    rounds: float = arguments.rounds or (_PLAIN_ROUNDS if arguments.plain else _ROUNDS)
    experience = arena.experience_for(proto)
    fights: list[FightResult] = []
    if arguments.plain:
        arena.trade_blows(proto, int(rounds))
    else:
        fought = 0.0
        while fought < rounds:
            fights.append(arena.fight(proto, lambda: arguments.typing))
            fought += max(1, fights[-1].rounds)
        rounds = fought
    report = {
        "player": arena.player.name,
        "player_level": arena.player.level,
        "mob": printable(markup.strip(proto.name)),
        "mob_level": proto.level,
        "rounds": round(rounds),
        "experience_for_kill": round(experience, 1),
        "player_attacks": _rates(arena.tally.player, rounds),
        "mob_attacks": _rates(arena.tally.mob, rounds),
    }
    if fights:
        report["fights"] = {
            "count": len(fights),
            "won": round(fmean(each.won for each in fights), 3),
            "mean_rounds": round(rounds / len(fights), 1),
            "mean_health_lost": round(fmean(each.health_lost for each in fights), 3),
        }
    return report


def _rates(swings: Swings, rounds: float) -> dict[str, float]:
    return {
        "hit_rate": round(swings.hits / max(1, swings.count), 4),
        "mean_damage_per_hit": round(swings.damage / max(1, swings.hits), 3),
        "attacks_per_round": round(swings.count / rounds, 3),
    }


def _lines(report: dict[str, Any]) -> Iterator[str]:
    yield (
        "{player} (level {player_level}) against {mob} (level {mob_level}), for {rounds:,} rounds:"
    ).format_map(report)
    for side in ("player", "mob"):
        yield (
            "  {name} swings {attacks_per_round:.2f} times a round, and {hit_rate:.1%} of the "
            "swings hit, for {mean_damage_per_hit:.1f} each"
        ).format(name=report[side], **report[f"{side}_attacks"])
    yield "  a kill is worth {experience_for_kill:,.0f} experience".format_map(report)
    if fights := report.get("fights"):
        yield (
            "  {name} wins {won:.0%} of {count:,} fights, which last {mean_rounds} rounds and cost "
            "{mean_health_lost:.0%} of their health"
        ).format(name=report["player"], **fights)
