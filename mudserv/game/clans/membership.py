"""The rules of founding, joining, ranking and leaving."""

import re
from typing import Final

from mudserv.engine.content.fields import Positive, Record
from mudserv.engine.text import Value
from mudserv.engine.world import STAFF, Player, Refused, Role, World, reaction
from mudserv.engine.world.tables import Table
from mudserv.game.characters.presence import Entered
from mudserv.game.clans.records import Clan, Clans, Rank
from mudserv.game.clients.listing import tap
from mudserv.game.communication.ignoring import ignores_id
from mudserv.game.mail.mailboxes import Wrote, written_by

MAX_INVITED: Final = 50
"""Invitations that one clan has open. The oldest makes way."""

_TAG: Final = re.compile("[A-Za-z][A-Za-z0-9]{1,11}")
_NAME: Final = re.compile("[A-Za-z][A-Za-z0-9 '-]{1,39}")
_RESERVED: Final = frozenset({*Role, "all", "god", "imm", "immortal", "none", "staff"})


class _Figures(Record, frozen=True, kw_only=True):
    founding_level: int
    most_members: Positive


figures: Final = Table("clans", _Figures)


def clan_of(world: World, player: Player, least: Rank = Rank.RECRUIT) -> Clan:
    """Refuses unless they are in a clan, with at least this rank."""
    if (clan := world.part(Clans).of(player.id)) is None:
        raise Refused("You are in no clan. <command>clan list</> shows them.")
    if clan.members[player.id] < least:
        raise Refused("That takes the rank of {title}.", title=clan.title(least))
    return clan


def present_members(world: World, clan: Clan) -> list[Player]:
    return [player for player in map(world.player, clan.members) if player]


def tell_clan(world: World, clan: Clan, source: str, /, **values: Value) -> None:
    for member in present_members(world, clan):
        member.tell("<channel>[{tag}]</> " + source, tag=clan.tag, **values)


def propose_words(world: World, author: Player, words: str) -> None:
    """Others will read them, so a mute covers them."""
    world.propose(Wrote(author, written_by(world, author, "", words)))


def _check_clanless(world: World, player: Player) -> None:
    if clan := world.part(Clans).of(player.id):
        raise Refused("You are in {clan} already.", clan=clan.name)


def found(world: World, founder: Player, tag: str, name: str) -> Clan:
    clans, level = world.part(Clans), figures(world).founding_level
    _check_clanless(world, founder)
    if founder.level < level and not founder.rights & STAFF:
        raise Refused("You must be level {level} to found a clan.", level=level)
    if not _TAG.fullmatch(tag):
        raise Refused("A tag has 2 to 12 letters or digits, and starts with a letter.")
    if not _NAME.fullmatch(name):
        raise Refused("A clan's name has 2 to 40 letters, digits, spaces, hyphens or apostrophes.")
    for word in (tag, name):
        if clans.named(word) or word.lower() in _RESERVED:
            raise Refused("'{word}' is taken.", word=word)
    propose_words(world, founder, f"{tag} {name}")
    clan = clans.create(name, tag)
    clans.enroll(clan, founder.id, Rank.LEADER)
    return clan


def _tell_invited(player: Player, clan: Clan) -> None:
    player.tell(
        "{clan} invites you. Type {join} or {decline}.",
        clan=clan.name,
        join=tap(f"clan join {clan.tag}"),
        decline=tap(f"clan decline {clan.tag}"),
    )


def invite(world: World, officer: Player, character_id: int) -> None:
    clan, guest = clan_of(world, officer, Rank.OFFICER), world.player(character_id)
    if character_id in clan.members or character_id in clan.invited:
        raise Refused("They are a member, or have been invited, already.")
    if guest is not None and ignores_id(guest, officer.id):
        raise Refused("{guest:voice} is ignoring you.", guest=guest)
    world.tracker.begin_durable()
    clan.invited = [*clan.invited, character_id][-MAX_INVITED:]
    world.part(Clans).save(clan)
    if guest is not None:
        _tell_invited(guest, clan)


def drop_invitation(world: World, clan: Clan, character_id: int) -> None:
    if character_id not in clan.invited:
        raise Refused("There is no such invitation.")
    world.tracker.begin_durable()
    clan.invited.remove(character_id)
    world.part(Clans).save(clan)


def join(world: World, player: Player, clan: Clan) -> None:
    _check_clanless(world, player)
    if player.id not in clan.invited:
        raise Refused("{clan} has not invited you.", clan=clan.name)
    if len(clan.members) >= figures(world).most_members:
        raise Refused("{clan} is full.", clan=clan.name)
    world.part(Clans).enroll(clan, player.id, Rank.RECRUIT)
    tell_clan(world, clan, "{name} has joined.", name=player.name)


def leave(world: World, player: Player) -> None:
    clan = clan_of(world, player)
    if [each for each, rank in clan.members.items() if rank is Rank.LEADER] == [player.id]:
        words = "You are its only {title}. Promote another first, or <command>clan disband</>."
        raise Refused(words, title=clan.title(Rank.LEADER))
    world.part(Clans).withdraw(player.id)
    player.tell("You leave {clan}.", clan=clan.name)
    tell_clan(world, clan, "{name} has left.", name=player.name)


def _rank_below(world: World, clan: Clan, superior: Player, character_id: int) -> Rank:
    name = world.roster.name_of(character_id) or ""
    if (rank := clan.members.get(character_id)) is None:
        raise Refused("{name} is not in your clan.", name=name)
    if rank >= clan.members[superior.id]:
        raise Refused("You do not outrank {name}.", name=name)
    return rank


def expel(world: World, officer: Player, character_id: int) -> None:
    """Or take back an invitation."""
    clan, name = clan_of(world, officer, Rank.OFFICER), world.roster.name_of(character_id) or ""
    if character_id in clan.invited:
        drop_invitation(world, clan, character_id)
        officer.tell("{name} is no longer invited.", name=name)
        return
    _rank_below(world, clan, officer, character_id)
    world.part(Clans).withdraw(character_id)
    tell_clan(world, clan, "{name} has been expelled.", name=name)
    if expelled := world.player(character_id):
        expelled.tell("You have been expelled from {clan}.", clan=clan.name)


def change_rank(world: World, officer: Player, character_id: int, steps: int) -> None:
    """Only a leader can raise someone to their own rank."""
    clan = clan_of(world, officer, Rank.OFFICER)
    rank = _rank_below(world, clan, officer, character_id) + steps
    if rank < Rank.RECRUIT:
        raise Refused("There is no lower rank.")
    if rank >= Rank.OFFICER:
        clan_of(world, officer, Rank.LEADER)
    world.part(Clans).enroll(clan, character_id, Rank(rank))
    name, title = world.roster.name_of(character_id) or "", clan.title(Rank(rank))
    tell_clan(world, clan, "{name} now has the rank of {title}.", name=name, title=title)


@reaction(Entered)
def repeat_invitations(world: World, entered: Entered) -> None:
    for clan in world.part(Clans).by_id.values():
        if entered.actor.id in clan.invited:
            _tell_invited(entered.actor, clan)
