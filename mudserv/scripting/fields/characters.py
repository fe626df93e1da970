"""The fields of a player or a mob, apart from their numbers."""

from collections.abc import Callable
from typing import Final

from mudserv.engine.content.terms import Position
from mudserv.engine.text import plain_text
from mudserv.engine.text.template import ALL_SENSES
from mudserv.engine.world import STAFF, Character, Mob, Player, everything_in, topics
from mudserv.game.characters.attributes import leaning
from mudserv.game.characters.positions import set_position
from mudserv.game.characters.progress import growing
from mudserv.game.characters.titles import MAX_TITLE
from mudserv.game.clans.records import Clans
from mudserv.game.clients.preferences import Preferences
from mudserv.game.communication.ignoring import away_message
from mudserv.game.quests.quests import Journal
from mudserv.game.tuning import classes
from mudserv.scripting import vocabulary
from mudserv.scripting.fields.answer import Answer, Fields, after
from mudserv.scripting.fields.figures import FIGURES
from mudserv.scripting.finding import first_of, matching, people_in, spell_named
from mudserv.scripting.language.values import as_words, completed, folded, inert, number
from mudserv.scripting.reach import check_harmless
from mudserv.scripting.run import Run

_PREFERENCES: Final = {
    "brief": "brief",
    "compact": "compact",
    "autoex": "autoexit",
    "autoloot": "autoloot",
    "autogold": "autogold",
    "autosac": "autosac",
    "autoassist": "autoassist",
    "c1": "color",
    "c2": "color",
}
_DEAF_TO: Final = {"no_gos": "gossip", "no_auc": "auction", "no_shout": "shout", "no_wiz": "wiznet"}


def _pronoun(form: str) -> Callable[[Run, Character, str], str]:
    return lambda run, who, _: plain_text(who.described(form, ALL_SENSES))


def _affected(run: Run, who: Character, name: str) -> bool:
    if vocabulary.condition_named(run.world, name) in who.conditions:
        return True
    spell = spell_named(run, name)
    return spell is not None and spell.name in who.affects


def _class(run: Run, who: Character, argument: str) -> str:
    if not isinstance(who, Player):
        return "Undefined"
    if (wanted := folded(argument).replace("magic user", "mage")) in classes(run.world):
        check_harmless(run, who, "change a player's class")
        with growing(run.world, who):
            who.class_name = wanted
    return "Magic User" if who.class_name == "mage" else inert(who.class_name.capitalize())


def _clan(run: Run, who: Character, _: str) -> str:
    clan = run.world.part(Clans).of(who.id)
    return inert(clan.tag) if clan else ""


def _equipment(run: Run, who: Character, place: str) -> Answer:
    if folded(place) == "*":
        return 1 if who.worn else None
    slot, which = vocabulary.place_named(run.world, place)
    there = [item for item in who.worn if item.slot == slot]
    return there[which] if which < len(there) else None


def _position(run: Run, who: Character, argument: str) -> str:
    # Nothing would bring the stunned round again.
    if wanted := completed(argument, (each for each in Position if each != Position.STUNNED)):
        set_position(run.world, who, Position(wanted))
    return "Fighting" if who.opponent else who.position.capitalize()


def _preference(run: Run, who: Character, argument: str) -> bool:
    if not isinstance(who, Player):
        return False
    name, wishes = folded(argument), who.facet(Preferences)
    if name in _PREFERENCES:
        return bool(getattr(wishes, _PREFERENCES[name]))
    if name == "afk":
        return away_message(who) is not None
    return who.holy_light if name == "light" else _DEAF_TO.get(name) in wishes.channels_off


def _title(run: Run, who: Character, argument: str) -> str:
    if not isinstance(who, Player):
        return ""
    if argument:
        who.title = as_words(argument)[:MAX_TITLE]
        run.world.changed(who, topics.STATUS)
    return inert(who.title)


def _has_flag(run: Run, who: Character, name: str) -> bool:
    if not isinstance(who, Mob):
        return False
    return folded(name) in (*who.proto.flags, *who.proto.skills, *who.proto.behaviors)


def _quest(run: Run, who: Character, argument: str) -> int:
    return next(iter(who.facet(Journal).active), 0) if isinstance(who, Player) else 0


def _can_be_seen(run: Run, who: Character, argument: str) -> bool:
    return not isinstance(run.owner, Mob) or run.owner.can_see(who)


CHARACTER_FIELDS: Final[Fields[Character]] = FIGURES | {
    "affect": _affected,
    "alias": lambda run, who, _: inert(who.keywords),
    "canbeseen": _can_be_seen,
    "clan": _clan,
    "class": _class,
    "eq": _equipment,
    "fighting": lambda run, who, _: who.opponent,
    "follower": lambda run, who, _: next(iter(who.followers), None),
    "has_item": lambda run, who, name: any(matching(run, name, everything_in(who))),
    "heshe": _pronoun("he"),
    "himher": _pronoun("him"),
    "hisher": _pronoun("his"),
    "inventory": lambda run, who, name: first_of(run, name, reversed(who.items)),
    "is_pc": lambda run, who, _: isinstance(who, Player),
    "is_staff": lambda run, who, _: bool(who.rights & STAFF),
    "leaning": lambda run, who, _: leaning(who),
    "master": lambda run, who, _: who.leader,
    "name": lambda run, who, _: inert(who.name),
    "next_in_room": lambda run, who, _: after(run, who, reversed(people_in(run, who.room))),
    "npcflag": _has_flag,
    "pos": _position,
    "pref": _preference,
    "quest": _quest,
    "questdone": lambda run, who, quest: number(quest) in who.facet(Journal).finished,
    "race": lambda run, who, _: inert(who.proto.race) if isinstance(who, Mob) else "human",
    "room": lambda run, who, _: run.room if who is run.owner else who.room,
    "sex": lambda run, who, _: str(who.sex),
    "title": _title,
}
