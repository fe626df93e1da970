"""Mistakes in the tables that their shapes cannot catch, and that would otherwise show in play."""

from collections.abc import Collection, Iterator
from typing import Any, Final

from msgspec.structs import asdict

from mudserv.engine.content.prototypes import ItemProto
from mudserv.engine.content.references import FieldPath
from mudserv.engine.content.terms import COMPASS, Currency, Stat
from mudserv.engine.content.toml_reading import Unfit, convert, hint
from mudserv.engine.content.vocabulary import SECTIONS
from mudserv.engine.content.zone import Wording
from mudserv.engine.dispatch import Command
from mudserv.engine.dispatch.overrides import RemovedVerb, without
from mudserv.engine.text.style import PALETTE
from mudserv.engine.text.template import template
from mudserv.engine.world.rulebook import Rulebook
from mudserv.engine.world.tables import Mistake, Table, Tables, table_check, term_table
from mudserv.game.characters.figures import sheet_style
from mudserv.game.characters.origins import Origin, creation_table, races
from mudserv.game.characters.questions import CreationQuestion
from mudserv.game.communication.channels import Channel, channel_table
from mudserv.game.communication.socials import social_table
from mudserv.game.features import feature_table
from mudserv.game.items.kits import kit_table
from mudserv.game.magic.book import Aim, ExtraSpell, abilities_in, skills, spells
from mudserv.game.magic.effect import Effect, effect_step
from mudserv.game.sky.weather import Weather, outlooks
from mudserv.game.spawning import Sketch
from mudserv.game.training.commands import SKILL_ALIASES
from mudserv.game.tuning import classes

_ROLES: Final = ("actor", "target")


def _verbs_in(tables: Tables) -> list[tuple[Table[Any], FieldPath, str]]:
    wanted: list[tuple[Table[Any], FieldPath, str]] = [
        (channel_table, ("channels", name), verb)
        for name, channel in tables[channel_table].channels.items()
        for verb in (name, *channel.aliases)
    ]
    wanted += [
        (term_table, ("directions", name), verb)
        for name, entry in tables[term_table].directions.items()
        for verb in dict.fromkeys((str(name), entry.short or str(name)))
    ]
    wanted += [
        (table, (name, "verb"), each.verb)
        for table in (spells, skills)
        for name, each in tables[table].items()
        if each.verb and each.aim != Aim.PASSIVE
    ]
    return wanted


@table_check
def check_verbs(tables: Tables, rulebook: Rulebook) -> Iterator[Mistake]:
    removed = {each.verb for each in rulebook.all(RemovedVerb)}
    commands = without((each for each in rulebook.all(Command) if not each.minor), removed)
    taken = {name for each in commands for name in (each.verb, *each.aliases)}
    for table, path, verb in _verbs_in(tables):
        if verb in taken:
            yield Mistake(table, path, f"the verb {verb!r} is taken")
        elif verb.split() != [verb.lower()]:
            yield Mistake(table, path, f"the verb {verb!r} must be one word, in lower case")
        taken.add(verb)


@table_check
def check_removed_verbs(tables: Tables, rulebook: Rulebook) -> Iterator[Mistake]:
    known = [name for each in rulebook.all(Command) for name in (each.verb, *each.aliases)]
    known += [verb for _, _, verb in _verbs_in(tables)]
    known += [alias for aliases in SKILL_ALIASES.values() for alias in aliases]
    unwanted = tables[feature_table].without_commands
    known += [each.name.lower() for each in tables[social_table].socials] if unwanted else []
    for index, verb in enumerate(unwanted):
        if verb not in known:
            message = f"there is no verb {verb!r}: {hint(verb, sorted(known))}"
            yield Mistake(feature_table, ("without_commands", index), message)


def channel_mistakes(name: str, channel: Channel) -> Iterator[Mistake]:
    for field, who in (("mine", "actor"), ("theirs", "speaker")):
        source = getattr(channel, field)
        yield from _slots(
            channel_table, ("channels", name, field), source, ("text", "channel", who)
        )


@table_check
def check_templates(tables: Tables, rulebook: Rulebook) -> Iterator[Mistake]:
    for name, channel in tables[channel_table].channels.items():
        yield from channel_mistakes(name, channel)
    for table in (spells, skills):
        for name, ability in tables[table].items():
            yield from _slots(table, (name, "ends"), ability.ends, ())
            for need, refusal in ability.needs.items():
                yield from _slots(table, (name, "needs", need), refusal, _ROLES)
            yield from _wording(table, (name, "success"), ability.success)
            yield from _wording(table, (name, "failure"), ability.failure)
            for index, effect in enumerate(ability.effects):
                for field in effect.keys() & {"felt", "seen", "done"}:
                    path = (name, "effects", index, field)
                    yield from _slots(table, path, str(effect[field]), _ROLES)


def _wording(table: Table[Any], path: FieldPath, wording: Wording) -> Iterator[Mistake]:
    for role, source in asdict(wording).items():
        yield from _slots(table, (*path, role), source, _ROLES)


def _slots(
    table: Table[Any], path: FieldPath, source: str, offered: Collection[str]
) -> Iterator[Mistake]:
    for slot in template(source).slots.difference(offered):
        advice = hint(slot, list(offered)) if offered else "this text can have none"
        yield Mistake(table, path, f"there is no slot {{{slot}}}: {advice}")


@table_check
def check_kits_and_weather(tables: Tables, rulebook: Rulebook) -> Iterator[Mistake]:
    kits, terms = tables[kit_table], tables[term_table]
    lists: dict[FieldPath, tuple[Sketch, ...]] = {
        ("everyone",): kits.everyone,
        **{("classes", n): k for n, k in kits.classes.items()},
    }
    for path, sketches in lists.items():
        for index, sketch in enumerate(sketches):
            try:
                proto = convert({"id": 0} | sketch, ItemProto)
            except Unfit as error:
                yield Mistake(kit_table, (*path, index, *error.path), str(error))
                continue
            for field, term in terms.undeclared(proto):
                if term not in tables.removed(term_table, SECTIONS[type(term)]):
                    yield Mistake(kit_table, (*path, index, *field), terms.complaint(field, term))
    for weather in set(Weather) - tables[outlooks].keys():
        yield Mistake(outlooks, ("remove",), f"`{weather}` is missing")


@table_check
def check_terms(tables: Tables, rulebook: Rulebook) -> Iterator[Mistake]:
    """A table may still use a term that has been removed, which then has no effect."""
    terms = tables[term_table]
    for table, within, value in _users_of_terms(tables, rulebook):
        for path, term in terms.undeclared(value, within):
            if term not in tables.removed(term_table, SECTIONS[type(term)]):
                yield Mistake(table, path, terms.complaint(path, term))
    yield from _misused_pools(tables)
    if Stat.HEALTH not in terms.pools:
        yield Mistake(term_table, ("remove",), "every game needs the pool `health`")
    for pool in terms.pools:
        if terms.default_stats.get(pool, 1) < (1 if pool == Stat.HEALTH else 0):
            message = "default: a pool cannot be below 0, nor health below 1"
            yield Mistake(term_table, ("stats", pool, "default"), message)
    if Currency.GOLD not in terms.currencies:
        yield Mistake(term_table, ("remove",), "keep the currency `gold`, and change its words")
    for name, way in terms.directions.items():
        if way.bearing not in COMPASS:
            message = f"bearing: {hint(way.bearing, COMPASS)}"
            yield Mistake(term_table, ("directions", name, "bearing"), message)
        elif way.opposite not in terms.directions or terms.opposite(way.opposite) != name:
            message = f"the opposite of {way.opposite} must be declared, and be {name}"
            yield Mistake(term_table, ("directions", name, "opposite"), message)
    for terrain, entry in terms.terrains.items():
        if entry.color not in PALETTE:
            message = f"color: {hint(entry.color, list(PALETTE))}"
            yield Mistake(term_table, ("terrains", terrain, "color"), message)


def _misused_pools(tables: Tables) -> Iterator[Mistake]:
    terms = tables[term_table]
    pools = {*terms.pools, *tables.removed(term_table, "stats")}
    for table in (spells, skills):
        for name, ability in tables[table].items():
            for stat in ability.costs:
                if stat not in pools or stat in (Stat.HEALTH, Stat.MANA, Stat.MOVES):
                    message = f"costs: {stat} is not a pool that the game has added"
                    yield Mistake(table, (name, "costs"), message)


def _users_of_terms(
    tables: Tables, rulebook: Rulebook
) -> Iterator[tuple[Table[Any], FieldPath, object]]:
    """Only the tables that a layer has changed can use a term that was never declared."""
    effects = {each.name: each for each in rulebook.all(Effect)}
    for table in filter(tables.changed, rulebook.all(Table)):
        yield table, (), tables[table]
        for name, ability in tables[table].items() if table in (spells, skills) else ():
            for index, written in enumerate(ability.effects):
                _, settings = effect_step(effects, name, written, tables[term_table])
                yield table, (name, "effects", index), settings


@table_check
def check_sheet(tables: Tables, rulebook: Rulebook) -> Iterator[Mistake]:
    pools = (Stat.HEALTH, Stat.MANA, Stat.MOVES, *tables[term_table].pools)
    known = [*dict.fromkeys(map(str, pools)), *tables.removed(term_table, "stats")]
    for name in tables[sheet_style].short:
        if name not in known:
            message = f"there is no pool {name!r}: {hint(name, known)}"
            yield Mistake(sheet_style, ("short", name), message)


@table_check
def check_creation(tables: Tables, rulebook: Rulebook) -> Iterator[Mistake]:
    written, terms = tables[creation_table], tables[term_table]
    unset = [pool for pool in terms.pools if pool not in terms.default_stats]
    if unset and not tables[classes]:
        message = f"with no classes, give each pool a `default` in terms.toml: {', '.join(unset)}"
        yield Mistake(classes, ("remove",), message)
    keys = [each.key for each in rulebook.all(CreationQuestion)]
    for index, key in enumerate(written.order):
        if key not in keys:
            message = f"there is no question {key!r}: {hint(key, keys)}"
            yield Mistake(creation_table, ("order", index), message)
    origins: list[tuple[Table[Any], FieldPath, Origin]]
    origins = [(races, (name,), race) for name, race in tables[races].items()]
    for key, question in written.questions.items():
        if key in ("class", "race", "pronouns") or not (key.isidentifier() and key.islower()):
            message = "a question needs a key of its own: one word, in lower case"
            yield Mistake(creation_table, ("questions", key), message)
        within = ("questions", key, "options")
        origins += [(creation_table, (*within, n), one) for n, one in question.options.items()]
    known = list(abilities_in(tables, rulebook.all(ExtraSpell)))
    gone = tables.removed(skills) | tables.removed(spells)
    for table, path, origin in origins:
        if "," in str(path[-1]) or "=" in str(path[-1]):
            yield Mistake(table, path, "a name cannot hold a comma or an equals sign")
        for skill in origin.skills.keys() - {*known, *gone}:
            message = f"there is no skill {skill!r}: {hint(skill, known)}"
            yield Mistake(table, (*path, "skills", skill), message)
