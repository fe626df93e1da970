"""The primitives that bring characters in, move them, derive their stats and pay them."""

from typing import Final

from mudserv.engine.content.terms import Condition, Currency, Position, Stat
from mudserv.engine.world import senses, topics
from mudserv.engine.world.entities import (
    Character,
    Holder,
    Item,
    Mob,
    Player,
    Purse,
    Room,
    ZoneState,
)
from mudserv.engine.world.events import CharacterRemoved, CharacterRenamed, ZoneWoke
from mudserv.engine.world.items import (
    ItemPrimitives,
    belongs_to_players,
    burns,
    everything_in,
    player_behind,
)
from mudserv.engine.world.output import Feed, Outbox
from mudserv.engine.world.refusal import Refused
from mudserv.engine.world.rights import STAFF
from mudserv.engine.world.rooms import brighten
from mudserv.engine.world.roster import Roster

MAX_GOLD: Final = 2**31 - 1

_UNCONSCIOUS: Final = frozenset({Position.STUNNED, Position.SLEEPING})
_NO_CONDITIONS: Final[frozenset[Condition]] = frozenset()


class CharacterPrimitives(ItemPrimitives):
    players: dict[str, Player]
    """Those in the game, by lower-case name."""
    roster: Roster
    mobs_of: dict[int, dict[Mob, None]]
    """As `items_of`."""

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
        shines = any(burns(item) for item in character.worn)
        if character.present and shines != character.shines:
            brighten(character.room, shines - character.shines)
        character.shines = shines
        if seeing != character.senses:
            self._stop_listening(character)
            character.senses = seeing
            self._listen(character)
        self.changed(character, topics.EVERYTHING)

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
            brighten(room, 1)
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
            brighten(room, -1)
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
