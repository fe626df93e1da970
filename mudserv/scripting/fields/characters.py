"""The fields of a player or a mob, apart from their numbers."""

from collections.abc import Callable, Collection
from typing import Final

from mudserv.content.terms import DamageType, Position, Sex
from mudserv.game.characters.attributes import leaning
from mudserv.game.characters.groups import companions
from mudserv.game.characters.positions import set_position
from mudserv.game.characters.progress import growing
from mudserv.game.clients.preferences import Preferences
from mudserv.game.combat.damage import resistance
from mudserv.game.company.courtesy import away_message
from mudserv.game.town.quests import Journal
from mudserv.game.tuning import classes
from mudserv.scripting import vocabulary
from mudserv.scripting.fields.answer import Answer, Fields, after
from mudserv.scripting.fields.figures import FIGURES
from mudserv.scripting.finding import first_of, matching, people_in, spell_named, vnum
from mudserv.scripting.habits import delay
from mudserv.scripting.language.values import as_words, completed, folded, inert, number
from mudserv.scripting.reach import check_harmless
from mudserv.scripting.run import Run
from mudserv.text import plain_text
from mudserv.text.template import ALL_SENSES
from mudserv.world import STAFF, Character, Item, Mob, Player, everything_in, topics

_MOST_TITLE: Final = 50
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
    if vocabulary.CONDITIONS.get(folded(name)) in who.conditions:
        return True
    spell = spell_named(run, name)
    return spell is not None and spell.name in who.affects


def _affected_by_bits(run: Run, who: Character, argument: str) -> bool:
    bits, meanings = number(argument), vocabulary.MERC_AFFECT_BITS
    return any(bits >> bit & 1 and meanings[bit] in who.conditions for bit in meanings)


def _class(run: Run, who: Character, argument: str) -> str:
    if not isinstance(who, Player):
        return "Undefined"
    if (wanted := folded(argument).replace("magic user", "mage")) in classes():
        check_harmless(run, who, "change a player's class")
        with growing(run.world, who):
            who.class_name = wanted
    return "Magic User" if who.class_name == "mage" else inert(who.class_name.capitalize())


def _is_class(run: Run, who: Character, name: str) -> bool:
    wanted = vocabulary.MERC_CLASSES.get(folded(name), folded(name))
    return isinstance(who, Player) and who.class_name == wanted


def _equipment(run: Run, who: Character, place: str) -> Answer:
    if folded(place) == "*":
        return 1 if who.worn else None
    slot, which = vocabulary.place_named(place)
    there = [item for item in who.worn if item.slot == slot]
    return there[which] if which < len(there) else None


def _any_of_type(run: Run, items: Collection[Item], name: str) -> bool:
    run.charge_listing(len(items))
    return vocabulary.kind_named(name) in {item.proto.kind for item in items}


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
        who.title = as_words(argument)[:_MOST_TITLE]
        run.world.changed(who, topics.STATUS)
    return inert(who.title)


def _others(run: Run, who: Character, kind: str) -> int:
    """How many are with them, of one kind."""
    room = who.room
    run.charge_search(len(room.mobs))
    clones = [mob for mob in room.mobs if vnum(mob) == vnum(who) and mob is not who]
    counts = {
        "people": len(room.characters) - 1,
        "players": len(room.characters) - len(room.mobs) - isinstance(who, Player),
        "mobs": len(room.mobs) - isinstance(who, Mob),
        "clones": len(clones),
        "elders": sum(mob.id < who.id for mob in clones),
        "group": len(companions(who)) - 1,
    }
    return counts.get(folded(kind), 0)


def _has_flag(run: Run, who: Character, name: str) -> bool:
    if not isinstance(who, Mob):
        return False
    return folded(name) in (*who.proto.flags, *who.proto.skills, *who.proto.behaviors)


def _immune(run: Run, who: Character, name: str) -> bool:
    return any(each == folded(name) and resistance(who, each) >= 100 for each in DamageType)


def _quest(run: Run, who: Character, argument: str) -> int:
    return next(iter(who.facet(Journal).active), 0) if isinstance(who, Player) else 0


def _can_be_seen(run: Run, who: Character, argument: str) -> bool:
    return not isinstance(run.owner, Mob) or run.owner.can_see(who)


CHARACTER_FIELDS: Final[Fields[Character]] = FIGURES | {
    "affect": _affected,
    "affect_bits": _affected_by_bits,
    "alias": lambda run, who, _: inert(who.keywords),
    "called": lambda run, who, _: inert(who.name),
    "canbeseen": _can_be_seen,
    "class": _class,
    "eq": _equipment,
    "fighting": lambda run, who, _: who.opponent,
    "follower": lambda run, who, _: next(iter(who.followers), None),
    "has_item": lambda run, who, name: any(matching(run, name, everything_in(who))),
    "has_type": lambda run, who, name: _any_of_type(run, who.items, name),
    "heshe": _pronoun("he"),
    "himher": _pronoun("him"),
    "hisher": _pronoun("his"),
    "immune": _immune,
    "inventory": lambda run, who, name: first_of(run, name, reversed(who.items)),
    "is_class": _is_class,
    "is_delayed": lambda run, who, _: run.world.timers.remaining(delay, who) is not None,
    "is_named": lambda run, who, name: any(matching(run, name, [who])),
    "is_pc": lambda run, who, _: isinstance(who, Player),
    "is_staff": lambda run, who, _: bool(who.rights & STAFF),
    "leaning": lambda run, who, _: leaning(who),
    "master": lambda run, who, _: who.leader,
    "name": lambda run, who, _: inert(who.name),
    "next_in_room": lambda run, who, _: after(run, who, reversed(people_in(run, who.room))),
    "npcflag": _has_flag,
    "others": _others,
    "pos": _position,
    "pos_number": lambda run, who, _: vocabulary.MERC_POSITIONS[folded(_position(run, who, ""))],
    "pref": _preference,
    "quest": _quest,
    "questdone": lambda run, who, quest: number(quest) in who.facet(Journal).finished,
    "race": lambda run, who, _: inert(who.proto.race) if isinstance(who, Mob) else "human",
    "room": lambda run, who, _: run.room if who is run.owner else who.room,
    "sex": lambda run, who, _: str(who.sex),
    "sex_number": lambda run, who, _: list(Sex).index(who.sex),
    "title": _title,
    "wears": lambda run, who, name: first_of(run, name, who.worn),
    "wears_type": lambda run, who, name: _any_of_type(run, who.worn, name),
}
