"""The running game, and the primitives through which every rule changes it.

A primitive validates, changes and notes what must be saved. It runs no hook and checks no rule
of play, so whatever calls it can rely on the world not changing under it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from random import Random
from typing import Any, Final, TypeVar

from msgspec.structs import replace

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.lazy_table import LazyTable
from mudserv.engine.content.prototypes import Exit, ItemProto, RoomProto
from mudserv.engine.content.terms import (
    Condition,
    Currency,
    Direction,
    ItemKind,
    Position,
    Slot,
    Stat,
)
from mudserv.engine.content.zone import Zone
from mudserv.engine.world import senses, topics
from mudserv.engine.world.changes import ChangeTracker
from mudserv.engine.world.entities import (
    Character,
    Entity,
    Holder,
    Item,
    Mob,
    Player,
    Purse,
    Room,
    Sky,
    ZoneState,
)
from mudserv.engine.world.events import CharacterRemoved, CharacterRenamed, ZonesLoaded, ZoneWoke
from mudserv.engine.world.facets import Records
from mudserv.engine.world.output import Feed, Outbox, PendingOutput
from mudserv.engine.world.refusal import Refused
from mudserv.engine.world.rights import STAFF
from mudserv.engine.world.roster import Roster
from mudserv.engine.world.rulebook import Rulebook
from mudserv.engine.world.tables import Tables, term_table
from mudserv.engine.world.timers import TimerKind, Timers
from mudserv.engine.world.turns import Turns

T = TypeVar("T")

NO_ID: Final = -1
MADE_IN_PLAY: Final = ItemProto(id=NO_ID, name="something", keywords="something")
"""The prototype of coins, corpses and the like, which are all overrides."""

MAX_NESTING: Final = 20
"""Containers within containers."""
MAX_GOLD: Final = 2**31 - 1

_UNCONSCIOUS: Final = frozenset({Position.STUNNED, Position.SLEEPING})
_NO_CONDITIONS: Final[frozenset[Condition]] = frozenset()


class World:
    def __init__(
        self,
        catalog: Catalog,
        rulebook: Rulebook,
        tables: Tables,
        *,
        clock: Callable[[], float],
        rng: Random,
        on_fault: Callable[[Exception], None],
    ) -> None:
        self.catalog = catalog
        self.rulebook = rulebook
        self.tables = tables
        self.terms = tables[term_table]
        self.formulas: Any = None
        """The rule set, whose interface is the game's to declare."""
        self.clock = clock
        """Seconds that never step, for whatever waits or lasts."""
        self.date = clock
        """Seconds since 1970, for what is shown as a date. A server follows the machine's."""
        self.rng = rng
        self.pending_output = PendingOutput()
        self.tracker = ChangeTracker()
        self.records = Records(self.tracker)
        self.timers = Timers(rulebook.all(TimerKind), clock)
        self.turns = Turns(self, on_fault)
        self.propose = self.turns.propose
        self.emit = self.turns.emit
        self._parts: dict[object, Any] = {}

        self.last_id = 0
        self.moves = 0
        self.sky = Sky(id=NO_ID, terrains=self.terms.terrains)
        self.zones: LazyTable[ZoneState] = LazyTable(catalog.directory("zones"), self._load)
        self.rooms: LazyTable[Room] = LazyTable(catalog.directory("rooms"), self._load)
        """Asking for a zone or a room loads and stocks it, if that has not been done yet."""
        self.players: dict[str, Player] = {}
        """Those in the game, by lower-case name."""
        self.roster = Roster()
        self.entities: dict[int, Character | Item] = {}
        self.mobs_of: dict[int, dict[Mob, None]] = defaultdict(dict)
        self.items_of: dict[int, dict[Item, None]] = defaultdict(dict)
        """The copies of each prototype, oldest first, but none in a zone that is not loaded."""

        nowhere = ZoneState(id=NO_ID, proto=Zone(id=NO_ID, name="Nowhere"), sky=self.sky)
        self.void = Room(
            id=NO_ID, proto=RoomProto(id=NO_ID, name="Nowhere"), zone=nowhere, exits={}
        )
        """The room of whoever has no body here."""
        for zone_id in [*catalog.zones.loaded, *catalog.plan.at_start]:
            self._build(zone_id)

    # What other layers and features keep with the world

    def provide(self, kind: type[T], part: T) -> None:
        self._parts[kind] = part

    def port(self, kind: type[T]) -> T:
        """A service from a higher layer, by the abstract class that declares it."""
        if kind not in self._parts:
            raise Refused("That is not available on this server.")
        port: T = self._parts[kind]
        return port

    def part(self, kind: Callable[["World"], T]) -> T:
        """A feature's own state or index, made from the world on first use."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        part: T = self._parts[kind]
        return part

    # Rooms

    def _load(self, zone_id: int, place: int) -> None:
        group = self.catalog.plan.groups.get(zone_id, [zone_id])
        zones = [self._build(each) for each in group if each in self.zones.absent]
        self.turns.run_aside(self.emit, ZonesLoaded(zones))

    def _build(self, zone_id: int) -> ZoneState:
        zone = self.add_zone(self.catalog.zones[zone_id])
        for proto in zone.proto.rooms:
            self.add_room(proto, zone)
        return zone

    def add_zone(self, proto: Zone) -> ZoneState:
        zone = ZoneState(id=proto.id, proto=proto, sky=self.sky)
        self.zones.fill(zone.id, {zone.id: zone})
        return zone

    def add_room(self, proto: RoomProto, zone: ZoneState) -> Room:
        room = Room(id=proto.id, proto=proto, zone=zone, exits=proto.exits)
        self.rooms.fill(zone.id, {room.id: room})
        zone.rooms[room] = None
        return room

    @property
    def start_room(self) -> Room:
        wanted = self.room(self.catalog.manifest.start_room)
        return wanted or next(iter(self.rooms.loaded.values()), self.void)

    def room(self, room_id: int | None) -> Room | None:
        if room_id is None:
            return None
        return self.rooms.loaded.get(room_id) or self.rooms.get(room_id)

    def set_exit(self, room: Room, direction: Direction, way: Exit | None) -> None:
        self.tracker.commit_to()
        room.exits = dict(room.exits)
        if way is None:
            room.exits.pop(direction, None)
        else:
            room.exits[direction] = way
        _show_anew(room)

    def set_shrouded(self, room: Room, shrouded: bool) -> None:
        room.shrouded = shrouded
        _show_anew(room)

    # Characters

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def player(self, player_id: int) -> Player | None:
        """Returns None unless they are in the game."""
        found = self.entities.get(player_id)
        return found if isinstance(found, Player) else None

    def rename_player(self, player: Player, name: str) -> None:
        """The player must be out of the game."""
        self.save(player, durable=True)
        old, player.name = player.name, name
        self.roster.enter(player.id, name)
        self.emit(CharacterRenamed(old, name, player.id))

    def delete_player(self, player: Player) -> None:
        """The player must be out of the game. Their belongings and personal records go too."""
        self.tracker.begin_durable()
        self.tracker.changes.destroyed_players.append(player.id)
        self.roster.discard(player.id)
        self.emit(CharacterRemoved(player.name, player.id))

    def add_character(self, character: Character) -> None:
        """Bring someone into the game, in their room, with all that they hold."""
        character.present = True
        self.entities[character.id] = character
        if isinstance(character, Player):
            self.players[character.name.lower()] = character
            self.roster.enter(character.id, character.name)
        elif isinstance(character, Mob):
            self.mobs_of[character.proto.id][character] = None
        for item in everything_in(character):
            self._register(item)
        self._arrive(character, character.room)
        self.refresh(character)

    def remove_character(self, character: Character) -> None:
        """A player's belongings leave with them. A mob's are destroyed."""
        if isinstance(character, Mob):
            self.set_owner(character, None)
        if isinstance(character, Player):
            for pet in character.pets:
                self.set_owner(pet, None)
            self.save(character)
            del self.players[character.name.lower()]
            for item in everything_in(character):
                self._unregister(item)
        else:
            for item in [*character.items, *character.worn]:
                self.destroy(item)
        if isinstance(character, Mob):
            del self.mobs_of[character.proto.id][character]
            self.release(character)
        self._depart(character)
        del self.entities[character.id]
        character.present = False

    def set_owner(self, pet: Mob, owner: Player | None) -> None:
        """What a pet is given is saved as its owner's, and is handed to them when they part."""
        former = pet.owner
        if former is owner:
            return
        if former is not None:
            held = [item for item in (*pet.worn, *pet.items) if belongs_to_players(item)]
            for item in held:
                self.move(item, former)
            coins = min(pet.owners_gold, pet.gold)
            pet.owner, pet.owners_gold = None, 0
            former.pets = tuple(each for each in former.pets if each is not pet)
            if coins:
                self.pay(coins, payer=pet, payee=former)
        if owner is not None:
            pet.owner, owner.pets = owner, (*owner.pets, pet)
            for item in everything_in(pet):
                self.save(item)

    def release(self, holder: Character | Item) -> None:
        """Let go of what has left the game, once it and all that it holds are copied for saving.

        Whatever points back at it is cut, since an old cycle would wait for a full collection.
        """
        holders: list[Holder] = [holder, *everything_in(holder)]
        for each in holders:
            self.timers.stand_still(each)
            each.items = {}
        if isinstance(holder, Character):
            holder.worn, holder.scripts = {}, None
        if isinstance(holder, Player):
            holder.session = holder.outbox = None

    def place(self, character: Character, room: Room) -> None:
        if not character.present:
            raise Refused
        old_zone = character.room.zone
        self._depart(character)
        self._arrive(character, room, old_zone)
        self.changed(character, topics.ROOM)

    def set_outbox(self, character: Character, outbox: Outbox | None) -> None:
        self._stop_listening(character)
        character.outbox = outbox
        self._listen(character)

    def refresh(self, character: Character) -> None:
        """Derive stats and senses anew, after a change of equipment, affects or position."""
        stats = character.base  # Shared until something modifies it, as little does for a mob.
        conditions = character.proto.conditions if isinstance(character, Mob) else _NO_CONDITIONS
        for affect in character.affects.values():
            if affect.suppresses:
                conditions -= affect.suppresses
        for source in character.influences():
            if source.conditions:
                conditions |= source.conditions
            if source.modifiers and stats is character.base:
                stats = dict(stats)
            for stat, change in source.modifiers.items():
                stats[stat] = stats.get(stat, 0) + change
        if stats is not character.base or isinstance(character, Player):
            for pool in self.terms.pools:  # No penalty empties one, nor takes the last health.
                if stats.get(pool, 1) < (least := int(pool is Stat.HEALTH)):
                    stats = stats | {pool: least}
        character.stats = stats
        character.conditions = conditions

        seeing = senses.senses_from(conditions, awake=character.position not in _UNCONSCIOUS)
        character.concealment = senses.concealment_from(conditions)
        if isinstance(character, Player) and character.rights & STAFF:
            seeing |= senses.SEE_STAFF | (senses.HOLY_LIGHT if character.holy_light else 0)
            character.concealment |= senses.SEE_STAFF if character.staff_invisible else 0
        shines = any(_burns(item) for item in character.worn)
        if character.present and shines != character.shines:
            _brighten(character.room, shines - character.shines)
        character.shines = shines
        if seeing != character.senses:
            self._stop_listening(character)
            character.senses = seeing
            self._listen(character)
        self.changed(character, topics.EVERYTHING)

    def changed(self, character: Character, what: int) -> None:
        """Note a change to these `topics`, for the character's client and for the next save."""
        self.tracker.may_refuse = False
        if character.outbox is not None:
            character.outbox.mark_stale(what)
        if isinstance(character, Player):
            self.tracker.changes.players[character] = None

    def save(self, entity: Entity, *, durable: bool = False) -> None:
        """Note a change to a player or a durable item. For a durable one, call this first."""
        if isinstance(entity, Player):
            if durable:
                self.tracker.begin_durable()
            self.tracker.changes.players[entity] = None
        elif isinstance(entity, Item) and entity.durable and entity.present:
            if durable:
                self.tracker.begin_durable()
            self.tracker.changes.items[entity] = None
        self.tracker.may_refuse = False

    def pay(
        self,
        amount: int,
        *,
        payer: Character | None,
        payee: Character | None,
        currency: str = Currency.GOLD,
    ) -> None:
        """Move money. None is the rest of the world: a shop's till, a pile, a reward."""
        currency = Currency(currency)
        units = self.terms.currencies[currency].many
        if amount < 0 or (payer is not None and payer.balance(currency) < amount):
            raise Refused("There are not that many {units}.", units=units)
        giver, taker = player_behind(payer), player_behind(payee)
        purse = 0 if payee is None else payee.balance(currency)
        if taker is not None and taker is not giver and currency is Currency.GOLD:
            purse = max(purse, taker.gold + taker.pets_gold)  # So that pets can hand it back.
        if payee is not None and purse + amount > MAX_GOLD:
            raise Refused("{payee} cannot hold that many {units}.", payee=payee, units=units)
        for owner in filter(None, (giver, taker)):
            self.save(owner, durable=True)
        for party, change in ((payer, -amount), (payee, amount)):
            if party is None:
                continue
            if currency is Currency.GOLD:
                party.gold += change
                if isinstance(party, Mob) and party.owner is not None:
                    party.owners_gold = max(0, party.owners_gold + change)
            else:
                party.facet(Purse).amounts[currency] = party.balance(currency) + change
            self.changed(party, topics.STATUS)

    def _arrive(self, character: Character, room: Room, old_zone: ZoneState | None = None) -> None:
        character.room = room
        room.characters[character] = None
        if character.shines:
            _brighten(room, 1)
        self._listen(character)
        zone = room.zone
        if isinstance(character, Mob):
            room.mobs[character] = zone.mobs[character] = room.scripts = None
        elif isinstance(character, Player):
            if not zone.players and zone is not old_zone:
                self.emit(ZoneWoke(zone))
            zone.players[character] = None

    def _depart(self, character: Character) -> None:
        room = character.room
        self._stop_listening(character)
        del room.characters[character]
        if character.shines:
            _brighten(room, -1)
        if isinstance(character, Mob):
            del room.mobs[character], room.zone.mobs[character]
            room.scripts = None
        elif isinstance(character, Player):
            del room.zone.players[character]
        self._stamp(character)

    def _listen(self, character: Character) -> None:
        if character.outbox is not None and character.present:
            feeds = character.room.feeds
            if character.senses not in feeds:
                feeds[character.senses] = Feed(self.pending_output)
            feeds[character.senses].add(character.outbox)

    def _stop_listening(self, character: Character) -> None:
        feeds = character.room.feeds
        if character.outbox is not None and (feed := feeds.get(character.senses)):
            feed.discard(character.outbox)
            if not feed.size:
                del feeds[character.senses]

    # Items

    def create(
        self, proto: ItemProto, to: Holder, slot: Slot | None = None, **overrides: Any
    ) -> Item:
        item = Item(
            id=self.new_id(),
            proto=replace(proto, **overrides) if overrides else proto,
            overrides=overrides or None,
            holder=to,
        )
        self._check_move(item, to)
        self._register(item)
        self._attach(item, to, slot)
        return item

    def restore(self, item: Item) -> None:
        """Hand a stored item back to its holder, who need not be in the game yet."""
        holder, slot = item.holder, item.slot
        (holder.worn if slot and isinstance(holder, Character) else holder.items)[item] = None
        _add_load(holder, item.weight, 1 + item.held)
        _forget_scripts(holder, item.proto)
        item.present = False
        if holder.present:
            self._register(item)
            if isinstance(holder, Room):
                holder.lights += _burns(item)

    def move(self, item: Item, to: Holder, slot: Slot | None = None) -> None:
        """With a `slot`, the character `to` wears it."""
        self._check_move(item, to)
        self._detach(item)
        self._attach(item, to, slot)

    def forward(self, item: Item, owner_id: int) -> None:
        """Take a durable item out of the game. An absent player will have it when they return."""
        self.tracker.begin_durable()
        self._detach(item)
        for each in (item, *everything_in(item)):
            self.save(each)
            self._unregister(each)
        self.tracker.changes.forwarded[item] = owner_id
        self.tracker.changes.absentees.add(owner_id)

    def alter(self, item: Item, *, durable: bool = True, **overrides: Any) -> None:
        """Make this copy differ from its prototype: `alter(wand, magic=...)`."""
        self.save(item, durable=durable)
        item.overrides = (item.overrides or {}) | overrides
        self.reshape(item, replace(item.proto, **overrides))

    def reshape(self, item: Item, proto: ItemProto) -> None:
        """Swap what an item is like, as when its prototype is edited. Saves nothing."""
        holder, old, burned = item.holder, item.proto, _burns(item)
        weighed, item.proto = item.weight, proto
        _add_load(holder, item.weight - weighed, 0)
        _forget_scripts(holder, old if old.triggers else proto)
        if item.present and proto.id != old.id:
            del self.items_of[old.id][item]
            self.items_of[proto.id][item] = None
        self._notice(holder, item.slot, _burns(item) - burned)

    def destroy(self, item: Item) -> None:
        """Along with what it holds."""
        if not item.present:
            return
        doomed = [item, *everything_in(item)]
        if any(each.durable for each in doomed):
            self.tracker.begin_durable()
        self._detach(item)
        for each in doomed:
            self._unregister(each)
            self.timers.cancel_all(each)
            each.items = {}  # Leaves no cycle.
            if each.durable:
                self.tracker.changes.items.pop(each, None)
                self.tracker.changes.destroyed_items.append(each.id)

    def _check_move(self, item: Item, to: Holder) -> None:
        if not item.present or not to.present:
            raise Refused
        depth, outer = _depth(item), to
        while isinstance(outer, Item):
            if outer is item:
                raise Refused("{item} cannot go inside itself.", item=item)
            depth, outer = depth + 1, outer.holder
        if depth > MAX_NESTING and isinstance(to, Item):
            raise Refused("Containers nest only {most} deep.", most=MAX_NESTING)
        if _keeps(to) or belongs_to_players(item):
            self.tracker.begin_durable()

    def _attach(self, item: Item, to: Holder, slot: Slot | None) -> None:
        item.holder, item.slot = to, slot
        (to.worn if slot and isinstance(to, Character) else to.items)[item] = None
        _add_load(to, item.weight, 1 + item.held)
        _forget_scripts(to, item.proto)
        if _keeps(to) and not item.durable:
            for each in (item, *everything_in(item)):
                each.durable = True
                self.save(each)
        self.save(item)
        self._notice(to, slot, _burns(item))

    def _detach(self, item: Item) -> None:
        holder, slot = item.holder, item.slot
        del (holder.worn if slot and isinstance(holder, Character) else holder.items)[item]
        _add_load(holder, -item.weight, -1 - item.held)
        _forget_scripts(holder, item.proto)
        self._stamp(item)
        self._notice(holder, slot, -_burns(item))

    def _notice(self, holder: Holder, slot: Slot | None, more_light: int) -> None:
        if isinstance(holder, Room):
            if more_light:
                _brighten(holder, more_light)
        elif isinstance(holder, Character):
            if slot:
                self.refresh(holder)
            elif holder.outbox is not None:
                holder.outbox.mark_stale(topics.ITEMS)

    def _register(self, item: Item) -> None:
        item.present = True
        self.entities[item.id] = item
        self.items_of[item.proto.id][item] = None

    def _unregister(self, item: Item) -> None:
        item.present = False
        del self.entities[item.id], self.items_of[item.proto.id][item]
        self._stamp(item)

    def _stamp(self, entity: Entity) -> None:
        self.tracker.may_refuse = False
        self.moves += 1
        entity.moved_at = self.moves


def everything_in(holder: Holder) -> Iterator[Item]:
    """All that is held, worn or inside those, each container before its contents."""
    for item in (*holder.worn, *holder.items) if isinstance(holder, Character) else holder.items:
        yield item
        if item.items:
            yield from everything_in(item)


def belongs_to_players(item: Item) -> bool:
    """Whether no rule may lose it: a player has owned it, or something in it."""
    return item.durable or any(each.durable for each in everything_in(item))


def player_behind(holder: Room | Character | None) -> Player | None:
    """The player whose belongings include what this holder has: themselves, or a pet's owner."""
    if isinstance(holder, Mob):
        return holder.owner
    return holder if isinstance(holder, Player) else None


def _brighten(room: Room, more_lights: int) -> None:
    if room.lights and room.lights + more_lights:
        room.lights += more_lights
        return
    was_dark = room.dark
    room.lights += more_lights
    if room.dark != was_dark:
        _show_anew(room)


def _show_anew(room: Room) -> None:
    if room.feeds:
        for character in room.characters:
            if character.outbox is not None:
                character.outbox.mark_stale(topics.ROOM | topics.VITALS)


def _keeps(holder: Holder) -> bool:
    return holder.durable if isinstance(holder, Item) else player_behind(holder) is not None


def _depth(item: Item) -> int:
    return 1 + max(map(_depth, item.items)) if item.items else 0


def _burns(item: Item) -> bool:
    return item.proto.kind == ItemKind.LIGHT and item.proto.light_hours != 0


def _forget_scripts(holder: Holder, held: ItemProto) -> None:
    if held.triggers and not isinstance(holder, Item):
        holder.scripts = None


def _add_load(holder: Holder, weight: float, count: int) -> None:
    while not isinstance(holder, Room):
        # Rounded, so that tenths of a pound do not drift.
        holder.load = round(holder.load + weight, 3)
        holder.held += count
        if not isinstance(holder, Item):
            break
        weight = holder.felt(weight)
        holder = holder.holder
