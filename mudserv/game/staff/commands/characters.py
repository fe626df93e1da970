"""Changing players and mobs, and making them act."""

from collections.abc import Callable
from typing import Final

from mudserv.engine.content.terms import Condition
from mudserv.engine.content.zone import Wording
from mudserv.engine.dispatch import Dispatcher, Turn, commands_under, resolver
from mudserv.engine.world import Character, Player, Refused, Rights, World, act, timer
from mudserv.game.behaviors.law import OUTLAW
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import remove_affect, remove_condition
from mudserv.game.combat.death import kill
from mudserv.game.fights.engagement import face
from mudserv.game.health.appetite import feast
from mudserv.game.staff import fields
from mudserv.game.staff.audit import without_passwords
from mudserv.game.staff.crowds import do_to_each
from mudserv.game.staff.grants import may_build
from mudserv.game.staff.ranks import PlayerByName

command = commands_under("characters")

_CURED: Final = (Condition.BLIND, Condition.POISONED, Condition.DISEASED)
_PEACE: Final = Wording(
    actor="You call for peace, and all fighting here stops.",
    others="{actor} calls for peace, and all fighting stops.",
)


@resolver()
def settable(turn: Turn, typed: str) -> str:
    return fields.field_meant(turn.world, typed)


def _change(
    turn: Turn,
    who: Character | PlayerByName,
    field: str,
    typed: str,
    then: Callable[[Character], None],
) -> None:
    value = fields.settable_fields(turn.world)[field].read(turn.world, typed)

    def change(character: Character) -> None:
        fields.set_field(turn.world, character, field, value)
        then(character)

    if isinstance(who, PlayerByName):
        who.visit(change)
    else:
        change(who)


@command(
    "set [char|character|file|player|mob|mobile] <who:subject> <field:settable> <value:text>",
    users=Rights.ADMIN,
)
def set_(turn: Turn, who: Character | PlayerByName, field: str, value: str) -> None:
    """Change a player, even an absent one, or one mob: <command>set bob gold 500</>.

    For anyone: health, mana, moves, maxhealth, maxmana, maxmoves, alignment, gold, level,
    room, sex, and any stat or currency of the rules, such as strength, armor or hitroll.

    For players: bank, class, experience, practices, trains, title (or <command>none</>) and
    skill, as in <command>set bob skill cure light 90</>.
    """

    def report(character: Character) -> None:
        # Health, mana and moves stop at their maximums.
        now = getattr(character, field) if field in ("health", "mana", "moves") else value
        turn.reply("Set {field} of {name} to {now}.", field=field, name=character.name, now=now)

    _change(turn, who, field, value, report)


@command("advance <who:subject> <level:word>", users=Rights.ADMIN)
def advance(turn: Turn, who: Character | PlayerByName, level: str) -> None:
    """Put someone at a level, higher or lower. Levels give no rights: see <command>role</>."""

    def report(character: Character) -> None:
        if character is not turn.actor:
            character.tell("Staff have made you level {level}.", level=character.level)
        turn.reply("{who:voice} is now level {level}.", who=character, level=character.level)

    _change(turn, who, "level", level, report)


@timer("restore")
def be_restored(world: World, character: Character, tag: str) -> None:
    for ailment in _CURED:
        remove_condition(world, character, ailment)
    vitals.restore(world, character)
    character.busy_until = 0
    if isinstance(character, Player):
        feast(world, character)
    character.tell("<good>You are made whole.</>")


@command("restore [<who:self_or_subordinates>]", users=Rights.ADMIN)
def restore(turn: Turn, who: list[Character] | None = None) -> None:
    """Heal, cure and feed yourself, someone, everyone in the <command>room</> or
    <command>all</> players."""
    do_to_each(turn, who or [turn.actor], be_restored, "You restore {whom}.")


@timer("force")
def be_forced(world: World, character: Character, line: str) -> None:
    character.tell("Staff make you type: {line}", line=without_passwords(line))
    world.part(Dispatcher).force(character, line)


@command("force <who:subordinates> <command:text>", users=Rights.ADMIN)
def force(turn: Turn, who: list[Character], command: str) -> None:
    """Make someone, everyone in the <command>room</> or <command>all</> players do something.

    They do it as a player or mob would, with no staff rights: neither yours nor their own.
    """
    do_to_each(turn, who, be_forced, "You force {whom}.", command)


@command("peace", users=Rights.BUILDER)
def peace(turn: Turn) -> None:
    """Stop every fight in this room. Outside their zones, a builder stops only their own."""
    actor = turn.actor
    everyone = may_build(turn, actor.room.zone.id)
    for character in actor.room.characters:
        if character.opponent and (everyone or actor in (character, character.opponent)):
            face(turn.world, character, None)
    if everyone:
        act(_PEACE, actor)
    else:
        turn.reply("Nobody is fighting you now. Other fights here are not yours to stop.")


@command("skillset <who:subject> <skill:text>", users=Rights.ADMIN)
def skillset(turn: Turn, who: Character | PlayerByName, skill: str) -> None:
    """Set how well a player knows a skill or spell: <command>skillset bob 'cure light' 90</>."""
    set_.handler(turn, who, "skill", skill)


@command("unaffect <who:self_or_subordinate>", users=Rights.ADMIN)
def unaffect(turn: Turn, who: Character) -> None:
    """End every spell, good or bad, that is working on someone."""
    ended = [name for name in who.affects if name != OUTLAW.name]
    if not ended:
        raise Refused("No spell is working on {who:voice}.", who=who)
    for name in ended:
        remove_affect(turn.world, who, name)
    turn.reply("{who:voice} is rid of: {names}.", who=who, names=", ".join(ended))


@command("pardon <who:self_or_subordinate> [killer|thief]", users=Rights.ADMIN)
def pardon(turn: Turn, who: Character) -> None:
    """Forgive an outlaw, who has attacked or robbed a player, so that guards leave them be."""
    if OUTLAW.name not in who.affects:
        raise Refused("{who:voice} is no outlaw.", who=who)
    remove_affect(turn.world, who, OUTLAW.name)
    who.tell("<good>Staff have pardoned you.</>")
    turn.reply("You pardon {who:voice}.", who=who)


@command("slay <victim:subordinate>", users=Rights.ADMIN, whole=True)
def slay(turn: Turn, victim: Character) -> None:
    """Kill someone outright, wherever they are. A player pays the usual price of dying."""
    turn.reply("You slay {name}.", name=victim.name)
    kill(turn.world, victim)
