"""Potions, pills, scrolls, wands and staves."""

from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.prototypes import Magic
from mudserv.engine.content.terms import ItemKind
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Item, Refused, World, act, reaction
from mudserv.game.characters import vitals
from mudserv.game.characters.pvp import check_harm
from mudserv.game.communication.talk import check_voice
from mudserv.game.followers.groups import companions
from mudserv.game.health.appetite import Ate
from mudserv.game.magic.aiming import find_target, foes_of, required
from mudserv.game.magic.book import Ability, Aim, Book
from mudserv.game.magic.casting import cast_freely, check_magic
from mudserv.game.magic.effect import Target
from mudserv.game.magic.events import Invoked
from mudserv.game.magic.outcome import NO_EFFECT
from mudserv.game.ruleset import formulas
from mudserv.game.tuning import tuning

CHARGED: Final = (ItemKind.WAND, ItemKind.STAFF)

_USES: Final = {
    ItemKind.POTION: Wording(actor="You quaff {item}.", others="{actor} quaffs {item}."),
    ItemKind.PILL: Wording(actor="You swallow {item}.", others="{actor} swallows {item}."),
    ItemKind.SCROLL: Wording(
        actor="You read out {item}, and it falls to ash.", others="{actor} reads out {item}."
    ),
    ItemKind.WAND: Wording(actor="You flick {item}.", others="{actor} flicks {item}."),
    ItemKind.STAFF: Wording(actor="You brandish {item}.", others="{actor} brandishes {item}."),
}
_SWALLOWED: Final = (ItemKind.POTION, ItemKind.PILL)


def invoke(world: World, user: Character, item: Item, typed: str = "") -> None:
    """Use a magical item in the way of its kind. `typed` names a target."""
    kind, magic = item.proto.kind, item.proto.magic or Magic()
    if kind not in _USES:
        raise Refused("You can find no way to use {item}.", item=item)
    if kind in CHARGED and not magic.charges:
        raise Refused("{item} has no power left.", item=item)
    if kind not in _SWALLOWED:
        check_magic(user)
    if kind == ItemKind.SCROLL:
        check_voice(user)
    aims = [(spell, _targets(world, user, spell, kind, typed)) for spell in _spells(world, magic)]
    use = Invoked(user, item)
    world.propose(use)
    if kind in CHARGED:
        world.alter(item, magic=replace(magic, charges=magic.charges - 1))
    else:
        world.destroy(item)
    vitals.lag(world, user, tuning(world).fighting.device_lag.get(kind, 1))
    act(_USES[kind], user, item=item)
    if formulas(world).device_works(user, item):
        _release(world, user, aims, magic.level, typed)
    else:
        user.tell("You fumble it, and the magic is wasted.")
    world.emit(use)


@reaction(Ate)
def digest(world: World, ate: Ate) -> None:
    eater = ate.actor
    if magic := ate.item.proto.magic:
        _release(world, eater, [(spell, [eater]) for spell in _spells(world, magic)], magic.level)


def _spells(world: World, magic: Magic) -> list[Ability]:
    return [spell for name in magic.spells if (spell := world.part(Book).named(name))]


def _targets(
    world: World, user: Character, spell: Ability, kind: ItemKind, typed: str
) -> list[Target]:
    """Found first, so that a mistyped name wastes nothing."""
    if kind in _SWALLOWED:
        return [user]
    if kind == ItemKind.STAFF and spell.aim.at_one_foe:
        return list(foes_of(world, user))
    if kind == ItemKind.STAFF and spell.aim in (Aim.FRIEND, Aim.FRIEND_OR_ITEM):
        return list(companions(user))
    target = find_target(world, user, spell, "" if spell.aim == Aim.SELF else typed)
    if spell.aim.at_one_foe:
        target = target or user.opponent
        if isinstance(target, Character):
            check_harm(world, user, target)
    needs_one = spell.aim.at_one_foe or spell.aim in (Aim.ITEM, Aim.DISTANT)
    return [required(spell, target) if needs_one else target]


def _release(
    world: World,
    user: Character,
    aims: list[tuple[Ability, list[Target]]],
    level: int,
    words: str = "",
) -> None:
    if not any(targets for _, targets in aims):
        user.tell(NO_EFFECT)
    for spell, targets in aims:
        for target in targets:
            try:
                if user.present and (target is None or target.present):
                    cast_freely(
                        world,
                        user,
                        spell.name,
                        target,
                        level=max(1, level),
                        words=words,
                        from_item=True,
                    )
            except Refused as refusal:
                refusal.tell(user)
