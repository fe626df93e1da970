"""What a kill earns: experience, a change of alignment, and loot."""

from collections.abc import Sequence
from contextlib import suppress

from mudserv.engine.content.terms import ItemKind, MobFlag
from mudserv.engine.world import Item, Mob, Player, Refused, World, reaction
from mudserv.game.characters.attributes import MAX_ALIGNMENT
from mudserv.game.characters.progress import gain_experience
from mudserv.game.characters.pvp import answerable
from mudserv.game.clients.preferences import Preferences
from mudserv.game.features import has
from mudserv.game.fights.events import Died
from mudserv.game.followers.groups import split
from mudserv.game.followers.pets import bonded
from mudserv.game.items.handling import take_all
from mudserv.game.items.offerings import sacrifice
from mudserv.game.ruleset import formulas


@reaction(Died)
def reward_the_victors(world: World, died: Died) -> None:
    victim = died.victim
    if not isinstance(victim, Mob) or died.killer is None:
        return
    players = [each for each in died.credited if isinstance(each, Player) and each.present]
    if players and not bonded(victim):
        _share_experience(world, victim, players)
    looter = answerable(died.killer)
    if isinstance(looter, Player) and looter.present and looter.room is died.room and looter.awake:
        _loot(world, looter, died.corpse)


def _share_experience(world: World, victim: Mob, players: Sequence[Player]) -> None:
    rules = formulas(world)
    for player, reward in zip(players, rules.kill_rewards(victim, players), strict=True):
        if MobFlag.NO_ALIGN not in victim.proto.flags and has(world, "alignment"):
            alignment = rules.alignment_after(player, victim)
            player.alignment = max(-MAX_ALIGNMENT, min(MAX_ALIGNMENT, alignment))
        if not has(world, "levels"):
            continue
        if share := rules.limited_reward(player, reward):
            player.tell("<good>You gain {share:,} experience.</>", share=share)
        else:
            player.tell("You learn nothing from that.")
        gain_experience(world, player, share)


def _loot(world: World, looter: Player, corpse: Item) -> None:
    wishes = looter.facet(Preferences)
    wanted = [
        item
        for item in corpse.items
        if (wishes.autoloot and looter.can_see(item))
        or (wishes.autogold and item.proto.kind == ItemKind.MONEY)
    ]
    purse = looter.gold
    try:
        if wanted:
            take_all(world, looter, wanted)
        if wishes.autosac and corpse.present and not corpse.items:
            sacrifice(world, looter, corpse)
    except Refused as refusal:
        refusal.tell(looter)
    if wishes.autosplit and looter.group is not None and looter.gold > purse:
        with suppress(Refused):
            split(world, looter, looter.gold - purse)
