"""Makes one of our players from an old game's character."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterator
from typing import Final

from mudserv.app.migration.additions import Additions
from mudserv.app.migration.belongings import write_items
from mudserv.app.migration.destination import Destination
from mudserv.app.migration.report import CHANGED, EVERYONE
from mudserv.engine.content.terms import Condition, Sex, Stat
from mudserv.engine.dispatch.habits import habits
from mudserv.engine.text import markup, printable
from mudserv.engine.world import Affect, Player
from mudserv.engine.world.entities import Inborn, Purse
from mudserv.engine.world.world import MAX_GOLD
from mudserv.game.characters.affects import wear_off
from mudserv.game.characters.attributes import MAX_ALIGNMENT
from mudserv.game.characters.creation import new_player
from mudserv.game.characters.kennel import Kennel, KeptPet
from mudserv.game.characters.migrated import HeadStart, Leftovers, Unplayed
from mudserv.game.characters.origins import Answered
from mudserv.game.characters.skills import Training
from mudserv.game.characters.titles import TypedTitle
from mudserv.game.clients.color_codes import words_and_colors
from mudserv.game.clients.preferences import Preferences
from mudserv.game.display.prompt import Prompts
from mudserv.game.magic.book import Book
from mudserv.game.notes.records import NotesRead
from mudserv.game.quests.quests import POINTS, Journal, needed
from mudserv.game.ruleset import formulas
from mudserv.game.sky.calendar import hour_seconds
from mudserv.game.staff.sanctions import Sanctions
from mudserv.game.tuning import classes, tuning
from mudserv.importers import diku
from mudserv.importers.players.records import OldAffect, OldCharacter, OldPet
from mudserv.importers.players.translation import by_spell
from mudserv.rules.circle import Circle
from mudserv.rules.rom import Rom
from mudserv.rules.rom.career import USUAL_POINTS, Career
from mudserv.scripting.state import Variables
from mudserv.server.store.rows import HeldBy

_SEXES: Final = {1: Sex.MALE, 2: Sex.FEMALE}
_LAST_MOMENTS: Final = 0.5
"""The hours that are left to an affect whose count is at 0, which ends at the next tick."""
_MAX_POINTS: Final = 1000
_SECRET = re.compile("pass|pwd|pword|crypt|hash", re.IGNORECASE)
_TAG = re.compile("<[^<>]+>")
_PROMPT_CODE = re.compile("%(.)")


class CharacterWriter:
    def __init__(self, to: Destination, additions: Additions) -> None:
        self._to = to
        self._world = to.world
        self._additions = additions
        self._words = to.translator

    def beginner(self, player_id: int, name: str, class_name: str = "") -> Player:
        """For a name that is only held, and for one who never got past the old game's menu."""
        known = class_name if class_name in classes(self._world) else ""
        player = new_player(self._world, name, known)
        player.id = player_id
        player.facet(Unplayed)
        self._world.save(player)
        return player

    def write(self, player_id: int, name: str, old: OldCharacter) -> Player:
        player = self._blank(player_id, name, old)
        player.sex = _SEXES.get(old.sex, Sex.NEUTRAL)
        self._title(player, old.title)
        player.description = self._words.plain(old.description)
        if old.frozen or old.muted:
            player.facet(Sanctions).frozen, player.facet(Sanctions).muted = old.frozen, old.muted
        belongings = write_items(self._to, old.items, HeldBy.PLAYER, player.id, name)
        if old.level > 0:
            self._affects(player, old)
            self._stats(player, old, belongings.bonuses)
            self._race(player, old)
            self._skills(player, old)
            self._experience(player, old)
        self._additions.note_terms(old.stats, belongings.slots)
        self._coins(player, old)
        for pet in old.pets:
            self._pet(player, pet)
        self._preferences(player, old)
        self._memories(player, old)
        summary = f"level {player.level} {player.class_name}, {len(belongings.ids):,} items"
        self._to.report.add(EVERYONE, f"{name}: {summary}, {player.gold + player.bank:,} coins")
        return player

    def _blank(self, player_id: int, name: str, old: OldCharacter) -> Player:
        if old.level <= 0:
            return self.beginner(player_id, name, old.class_name)
        world, now = self._world, self._world.date()
        player = Player(
            id=player_id,
            name=name,
            room=world.void if old.room is None else dataclasses.replace(world.void, id=old.room),
            class_name=old.class_name,
            level=min(old.level, diku.MAX_LEVEL),
            alignment=max(-MAX_ALIGNMENT, min(old.alignment, MAX_ALIGNMENT)),
            created_at=min(old.created_at or now, now),
        )
        player.facet(Unplayed)
        world.save(player)
        return player

    def _title(self, player: Player, title: str) -> None:
        """Its colors are kept in this game's own codes, if it has any."""
        player.title, styled = self._words.line(title), self._words.markup(title)
        if styled != markup.escape(title):
            codes = {tag: code for code, tag in reversed(habits(self._world).colors.items())}
            typed = _TAG.sub(lambda tag: codes.get(tag[0], ""), printable(styled).strip())
            words, colored = words_and_colors(self._world, player, typed)
            if colored and words == player.title:
                player.facet(TypedTitle).text = typed

    def _ability(self, name: str, kind: str) -> str:
        if ability := self._world.part(Book).named(name):
            return ability.name
        self._to.report.inert(kind, name)
        return printable(name)

    def _affects(self, player: Player, old: OldCharacter) -> None:
        for affect, seconds in self._lasting(old.affects, player.level):
            player.affects[affect.name] = affect
            if seconds is not None:
                self._world.timers.start(wear_off, player, seconds, affect.name)

    def _lasting(self, old: list[OldAffect], level: int) -> Iterator[tuple[Affect, float | None]]:
        """One that the rules lack still changes what it changed, until it ends."""
        book = self._world.part(Book)
        for old_name, parts in by_spell(old).items():
            name = ability.name if (ability := book.named(old_name)) else printable(old_name)
            hours = [part.hours for part in parts if part.hours is not None]
            seconds = max(_LAST_MOMENTS, *hours) * hour_seconds(self._world) if hours else None
            yield self._words.affect(name, parts, level), seconds

    def _stats(self, player: Player, old: OldCharacter, gear: Counter[Stat]) -> None:
        """The game adds gear and spells, so what the old one had already added is taken off."""
        spells: Counter[Stat] = Counter()
        for affect in player.affects.values():
            spells.update(affect.modifiers)
        player.base = {
            stat: value
            - gear[stat] * (stat in old.with_gear)
            - spells[stat] * (stat in old.with_spells)
            for stat, value in old.stats.items()
        }
        health, mana, moves = old.pools
        player.health, player.mana, player.moves = max(1, health), max(0, mana), max(0, moves)

    def _race(self, player: Player, old: OldCharacter) -> None:
        """What a race adds to attributes is already in them."""
        if name := self._words.line(old.race):
            player.facet(Answered).answers = {"race": name}
            race = self._additions.race(name)
            if race.conditions or race.resistances:
                trait = Affect(name="", conditions=race.conditions, resistances=race.resistances)
                player.facet(Inborn).traits = (trait,)

    def _skills(self, player: Player, old: OldCharacter) -> None:
        training = player.facet(Training)
        training.practices, training.trains = max(0, old.practices), max(0, old.trains)
        training.learned = {
            self._ability(name, "Skills"): max(0, min(percent, 100))
            for name, percent in old.skills.items()
        }
        self._additions.note_class(player, training.learned)
        if isinstance(formulas(self._world), Rom):
            career, points = player.facet(Career), old.creation_points
            career.points = USUAL_POINTS if points is None else min(points, _MAX_POINTS)
            career.groups, career.played = old.groups, max(0, old.seconds_played)
            career.settled = True

    def _experience(self, player: Player, old: OldCharacter) -> None:
        """On another scale, one kill could take them to the top, or no number of them further."""
        rules = formulas(self._world)
        player.experience = max(0, old.experience)
        least, most = (rules.experience_for(player, player.level + step) for step in (0, 1))
        at_top = player.level >= tuning(self._world).progress.top_level
        # CircleMUD's rules share their scale with its files, and a death may go below a level.
        if not (at_top or least <= player.experience < most or isinstance(rules, Circle)):
            player.facet(HeadStart).experience = player.experience - least

    def _coins(self, player: Player, old: OldCharacter) -> None:
        gold, bank = max(0, old.gold), max(0, old.bank)
        player.gold = min(gold, MAX_GOLD)
        player.bank = min(bank + gold - player.gold, MAX_GOLD)
        self._to.report.brought("coins", kept := player.gold + player.bank)
        self._to.report.left("coins", "more than a purse and a bank hold", gold + bank - kept)
        if gold + bank != kept or min(old.gold, old.bank) < 0:
            had = f"had {old.gold:,} coins and {old.bank:,} in the bank"
            self._to.report.add(CHANGED, f"{player.name} {had}, and has {kept:,} in all")

    def _pet(self, owner: Player, pet: OldPet) -> None:
        """What it held is its owner's, even if it cannot come."""
        held = write_items(self._to, pet.items, HeldBy.PLAYER, owner.id, owner.name, of_pet=True)
        if (proto := self._to.catalog.mobs.get(pet.vnum)) is None:
            self._to.report.left("pets", "the world has no such mob")
            return
        words = diku.keywords(self._words.line(pet.keywords)).split()
        nickname = " ".join(each for each in words if each not in proto.keywords.split())
        affects = tuple(
            (affect, seconds)
            for affect, seconds in self._lasting(pet.affects, proto.level)
            if Condition.CHARMED not in affect.conditions
        )
        sex = None if pet.sex is None else _SEXES.get(pet.sex, Sex.NEUTRAL)
        own = pet.most_health - sum(affect.modifiers.get(Stat.HEALTH, 0) for affect, _ in affects)
        health, wounds = own if own > 0 else None, max(0, pet.most_health - pet.health)
        kept = KeptPet(proto.id, nickname, sex, health, wounds, affects, held.outermost)
        owner.facet(Kennel).pets.append(kept)
        self._to.report.brought("pets")

    def _preferences(self, player: Player, old: OldCharacter) -> None:
        preferences = player.facet(Preferences)
        for name, value in old.preferences.items():
            setattr(preferences, name, value)
        preferences.aliases = {
            printable(name).strip().lower(): printable(body).strip()
            for name, body in old.aliases.items()
            if name.strip() and body.strip()
        }
        if old.prompt.strip():
            pattern = _PROMPT_CODE.sub(self._prompt_code, self._words.markup(old.prompt))
            preferences.prompt = f"{printable(pattern).strip()} "

    def _prompt_code(self, code: re.Match[str]) -> str:
        if code[1] in self._world.part(Prompts).codes:
            return code[0]
        self._to.report.left("prompt codes", f"there is no {code[0]} here")
        return ""

    def _memories(self, player: Player, old: OldCharacter) -> None:
        if old.quest_points > 0:
            player.facet(Purse).amounts[POINTS] = min(old.quest_points, MAX_GOLD)
        if old.quests_done or old.quest:
            journal = player.facet(Journal)
            journal.finished = set(old.quests_done)
            if old.quest and (quest := self._to.catalog.quests.get(old.quest[0])):
                journal.active = {quest.id: max(0, needed(quest) - max(1, old.quest[1]))}
        if old.variables:
            player.facet(Variables).values = {k.lower(): v for k, v in old.variables.items()}
        if read := {board: float(at) for board, at in old.notes_read.items() if at}:
            player.facet(NotesRead).until = read
        for key, value in old.unused.items():
            if _SECRET.search(key):
                self._to.report.left("keys", f"{key} may hold a password")
            else:
                player.facet(Leftovers).by_key[key] = value
                self._to.report.inert("Keys of characters", key)
