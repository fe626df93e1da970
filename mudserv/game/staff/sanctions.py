"""Freezing and muting, which last until they are lifted.

A frozen player holds no rights, so the dispatcher has no verb for them on any route.
"""

from typing import Any, ClassVar, Final

from msgspec.structs import replace

from mudserv.engine.dispatch import Typed
from mudserv.engine.world import (
    STAFF,
    Character,
    Facet,
    Mob,
    Player,
    Refused,
    Rights,
    World,
    reaction,
    veto,
)
from mudserv.game.accounts.records import AccountMutes, account_of, save_account
from mudserv.game.characters.presence import Entered
from mudserv.game.characters.pvp import answerable
from mudserv.game.characters.roles import Appointed
from mudserv.game.clans.talk import ToldClan
from mudserv.game.communication.channels import Broadcast, ChannelListeners
from mudserv.game.communication.socials import Gestured
from mudserv.game.communication.talk import Emoted, Said, Shouted, Told, Whispered
from mudserv.game.fights.engagement import withdraw
from mudserv.game.followers.groups import ToldGroup, stop_following
from mudserv.game.mail.mailboxes import Wrote
from mudserv.game.staff.audit import record
from mudserv.game.staff.ports import StaffService
from mudserv.game.staff.surveillance import end_surveillance

_FROZEN: Final = "<warning>Staff have frozen you. You can do nothing until they thaw you.</>"
_SPEECH: Final = (
    Said,
    Emoted,
    Shouted,
    Whispered,
    Told,
    ToldGroup,
    ToldClan,
    Broadcast,
    Gestured,
    Wrote,
)
WORDY_VERBS: Final = frozenset({"afk", "bug", "description", "idea", "page", "title", "typo"})
"""They put a player's words before others, with no event of their own."""


class Sanctions(Facet):
    key: ClassVar[str] = "sanctions"

    frozen: bool = False
    muted: bool = False


_NONE: Final = Sanctions()


def sanctions_on(character: Character) -> Sanctions:
    """For reading. Unlike `facet`, it adds nothing to the saves of the innocent."""
    return character.facet(Sanctions) if character.has(Sanctions) else _NONE


def set_frozen(world: World, player: Player, frozen: bool) -> None:
    world.save(player, durable=world.tracker.working)
    player.facet(Sanctions).frozen = frozen
    if player.present:
        _derive_rights(world, player)
        if not frozen:
            player.tell("<good>Staff have thawed you.</>")


def set_muted(world: World, player: Player, muted: bool, *, whole_account: bool = False) -> None:
    """An account's mute spares its staff, whose rank nobody checked. Any unmuting lifts it."""
    world.save(player, durable=world.tracker.working)
    account = account_of(world, player.id)
    fellows = filter(None, map(world.player, account.characters))
    before = {each: is_muted(world, each) for each in fellows if each is not player}
    if not whole_account or player.role.rights & STAFF:
        player.facet(Sanctions).muted = muted
    if whole_account or (account.muted and not muted):
        save_account(world, replace(account, muted=muted), durable=world.tracker.working)
    for each in (player, *[each for each, was in before.items() if is_muted(world, each) != was]):
        _tell_of_mute(world, each, muted)


def is_muted(world: World, character: Character) -> bool:
    if character.has(Sanctions) and character.facet(Sanctions).muted:
        return True
    muted = isinstance(character, Player) and world.part(AccountMutes)[character.id]
    return muted and not character.rights & STAFF


def _tell_of_mute(world: World, player: Player, muted: bool) -> None:
    if muted:
        world.port(StaffService).interrupt(player)
    words = "<warning>Staff have muted you.</>" if muted else "<good>You may speak again.</>"
    world.port(StaffService).body(player).tell(words)


def _derive_rights(world: World, player: Player) -> None:
    frozen = sanctions_on(player).frozen
    player.rights = Rights(0) if frozen else player.role.rights
    if frozen:
        end_surveillance(world, player)
        withdraw(world, player)
        stop_following(world, player)
        world.port(StaffService).interrupt(player)
        player.tell(_FROZEN)
    world.refresh(player)
    world.part(ChannelListeners).tune(player)


def _stay_frozen(world: World, event: Entered | Appointed) -> None:
    if event.actor.present and sanctions_on(event.actor).frozen:
        _derive_rights(world, event.actor)


def check_not_muted(world: World, speaker: Character) -> None:
    """Nor may a muted player speak through a pet, or a mob that they have switched into."""
    if isinstance(speaker, Mob):
        possessor = speaker.outbox and world.port(StaffService).possessor(speaker)
        speaker = possessor or answerable(speaker)
    if is_muted(world, speaker):
        raise Refused("Staff have muted you.")


@veto(Typed)
def screen_command(world: World, typed: Typed) -> None:
    """One veto for three purposes, since every command pays for it."""
    actor = typed.actor
    if type(actor) is Mob and actor.outbox and (owner := world.port(StaffService).possessor(actor)):
        record(world, owner.name, f"(as {actor.name}) {typed.word} {typed.rest}")
    if typed.command is None:
        if not actor.rights:
            raise Refused(_FROZEN)
    elif typed.command.verb in WORDY_VERBS:
        check_not_muted(world, actor)


def _silence_the_muted(world: World, speech: Any) -> None:
    check_not_muted(world, speech.actor)


HOOKS: Final = (
    reaction(Entered)(_stay_frozen),
    reaction(Appointed)(_stay_frozen),
    *[veto(kind)(_silence_the_muted) for kind in _SPEECH],
)
