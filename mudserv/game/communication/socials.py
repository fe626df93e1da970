"""Gestures, such as `smile` and `bow`. A world's own add to ours, and replace them by name."""

from collections.abc import Sequence
from typing import Final

from mudserv.engine.content.fields import Record
from mudserv.engine.content.zone import Social, Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Character, Event, Item, Refused, World, narrate
from mudserv.engine.world.tables import Table
from mudserv.game.characters.pvp import answerable
from mudserv.game.communication.ignoring import Ignorers
from mudserv.game.communication.talk import check_heeded
from mudserv.game.targets import find, find_nearby, nobody_here, reachable


class _Rules(Record, frozen=True, kw_only=True):
    socials: tuple[Social, ...]


social_table: Final = Table("socials", _Rules, listed="socials")


def socials_of(world: World) -> dict[str, Social]:
    socials = (*social_table(world).socials, *world.catalog.manifest.socials)
    return {each.name.lower(): each for each in socials}


@dataclass(slots=True)
class Gestured(Event):
    actor: Character
    name: str
    wording: Wording
    target: Character | None = None
    item: Item | None = None
    unseen_by: Sequence[Character] = ()

    def narrate(self) -> None:
        narrate(self.wording, self, self.actor, self.target, talk=True, skip=self.unseen_by)

    def __getitem__(self, slot: str) -> Character | Item:
        """An imported social may speak of a target where it has none."""
        if slot == "actor":
            return self.actor
        return self.target or self.item or self.actor


def gesture(world: World, actor: Character, social: Social, at: str = "") -> None:
    event = Gestured(actor, social.name, social.alone)
    if at and (social.at_other or social.at_self or social.at_item):
        _aim(event, social, at)
    if not (event.wording.actor or event.wording.others):
        raise Refused("Whom do you want to {name}?", name=social.name)
    event.unseen_by = world.part(Ignorers).of(answerable(actor).name)
    world.propose(event)
    world.emit(event)
    if not event.wording.actor:
        actor.tell("You {name}.", name=social.name)


def _aim(event: Gestured, social: Social, at: str) -> None:
    actor = event.actor
    at = at.removeprefix("at ").removeprefix("to ")
    if target := find_nearby(actor, at):
        check_heeded(actor, target)
        if target is not actor and not target.awake:
            raise Refused("{target} is in no state to notice.", target=target)
        if wording := social.at_self if target is actor else social.at_other:
            event.wording, event.target = wording, target
    elif social.at_item and (item := find(actor, at, reachable(actor))):
        event.wording, event.item = social.at_item, item
    elif social.not_found:
        raise Refused(social.not_found, actor=actor, target=actor, item=actor)
    else:
        raise nobody_here(at)
