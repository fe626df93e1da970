"""Whom a character may harm or rob. Every hostile act, however indirect, asks here."""

from typing import Final

from msgspec import Struct

from mudserv.engine.content.terms import Condition, MobFlag, RoomFlag
from mudserv.engine.world import Character, Mob, Player, Refused, World

PREDATORY: Final = frozenset(
    {MobFlag.AGGRESSIVE, MobFlag.ATTACKS_GOOD, MobFlag.ATTACKS_NEUTRAL, MobFlag.ATTACKS_EVIL}
)
NOT_ONESELF: Final = "You think better of it."

_PEACE: Final = "This is a place of peace."


class PlaySettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    player_killing: bool = False
    """Let players attack, curse and summon each other, and each other's pets."""
    player_theft: bool = False
    """Let players steal from each other, and loot each other's corpses."""


class Conduct:
    """The operator's choices: `world.part(Conduct).settings`."""

    def __init__(self, world: World) -> None:
        self.settings = PlaySettings()


def killing_allowed(world: World) -> bool:
    return world.part(Conduct).settings.player_killing


def theft_allowed(world: World) -> bool:
    return world.part(Conduct).settings.player_theft


def master_of(character: Character) -> Character | None:
    leader = character.leader
    return leader if leader and Condition.CHARMED in character.conditions else None


def answerable(character: Character) -> Character:
    """Whoever is behind what they do: a pet's master, or else themselves."""
    while character.leader and isinstance(character, Mob) and (master := master_of(character)):
        character = master
    return character


def between_players(one: Character, other: Character) -> bool:
    one, other = answerable(one), answerable(other)
    return one is not other and isinstance(one, Player) and isinstance(other, Player)


def objection(world: World, attacker: Character, victim: Character) -> str | None:
    """Why one may not harm the other, as a template."""
    if victim is attacker:
        return NOT_ONESELF
    if RoomFlag.PEACEFUL in victim.room.proto.flags:
        return _PEACE
    if isinstance(victim, Mob) and MobFlag.NO_KILL in victim.proto.flags:
        return "{victim} is not to be harmed."
    one, other = answerable(attacker), answerable(victim)
    if one is other:
        return "{victim} is on your side."
    if isinstance(one, Player) and isinstance(other, Player) and not killing_allowed(world):
        return "Players may not harm each other here, nor each other's pets."
    return None


def may_harm(world: World, attacker: Character, victim: Character) -> bool:
    return objection(world, attacker, victim) is None


def check_harm(world: World, attacker: Character, victim: Character) -> None:
    if reason := objection(world, attacker, victim):
        raise Refused(reason, victim=victim)


def check_aid(world: World, helper: Character, helped: Character) -> None:
    """To strengthen a player's foe, or a mob that will attack the next to come, is to harm them."""
    if killing_allowed(world) or not isinstance(answerable(helper), Player):
        return
    if (foe := helped.opponent) and between_players(helper, foe):
        raise Refused("You may not take sides against {foe}.", foe=foe)
    wild = answerable(helped)
    if isinstance(wild, Mob) and wild.proto.flags & PREDATORY:
        raise Refused("{wild} would only turn it against someone else.", wild=wild)


def check_imposition(world: World, actor: Character, other: Character) -> None:
    """For what falls short of an attack, but may be unwelcome. Joining a group is consent."""
    one, another = answerable(actor), answerable(other)
    grouped = one.group is not None and one.group is another.group
    allowed = grouped or killing_allowed(world)
    if between_players(one, another) and not allowed:
        raise Refused(
            "You may not do that to {other:voice}, who is not in your group.", other=other
        )


def check_theft(world: World, thief: Character, victim: Character) -> None:
    if not between_players(thief, victim):
        check_harm(world, thief, victim)
    elif not theft_allowed(world):
        raise Refused("Players may not rob each other here, nor each other's pets.")
    elif RoomFlag.PEACEFUL in victim.room.proto.flags:
        raise Refused(_PEACE)
