"""Following someone, and the groups that followers form."""

from typing import ClassVar, Final

from mudserv.engine.content.terms import Currency
from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import (
    Character,
    Group,
    Player,
    Refused,
    World,
    act,
    narrate,
    reaction,
)
from mudserv.engine.world.world import MAX_GOLD
from mudserv.game.characters.presence import Gone
from mudserv.game.characters.pvp import answerable
from mudserv.game.characters.vitals import show_to_group
from mudserv.game.communication.ignoring import ignores_id
from mudserv.game.communication.talk import Speech
from mudserv.game.items.coins import check_can_part_with, coins
from mudserv.game.movement.moving import Arrived

MAX_FOLLOWERS: Final = 30

_FOLLOWS: Final = Wording(
    actor="You now follow {target}.",
    target="{actor} now follows you.",
    others="{actor} now follows {target}.",
)
_STOPS: Final = Wording(actor="You stop following {target}.", target="{actor} stops following you.")
_JOINS: Final = Wording(
    actor="{target} joins your group.",
    target="You join {actor}'s group.",
    others="{target} joins {actor}'s group.",
)


@dataclass(slots=True)
class ToldGroup(Speech):
    wording: ClassVar[Wording] = Wording(
        actor='<channel>You tell the group, "{text}"</>',
        target='<channel>{actor:voice} tells the group, "{text}"</>',
    )
    channel: ClassVar[str] = "group"

    text: str

    def narrate(self) -> None:
        actor = self.actor
        narrate(self.wording, self, actor, channel=self.channel)
        theirs = Wording(target=self.wording.target)
        for member in actor.group.members if actor.group else ():
            if not ignores_id(member, actor.id):
                narrate(theirs, self, actor, member, channel=self.channel)


def follow(world: World, follower: Character, leader: Character) -> None:
    if follower.leader is leader:
        raise Refused("You already follow {leader}.", leader=leader)
    if len(leader.followers) >= MAX_FOLLOWERS:
        raise Refused("{leader} can lead no more than {most}.", leader=leader, most=MAX_FOLLOWERS)
    ahead: Character | None = leader
    while ahead is not None:
        if ahead is follower:
            raise Refused("You would only go round in circles.")
        ahead = ahead.leader
    stop_following(world, follower)
    leave_group(world, follower)
    _fall_in(follower, leader)
    act(_FOLLOWS, follower, leader)


def stop_following(world: World, follower: Character) -> None:
    if (leader := follower.leader) is not None:
        leave_group(world, follower)
        _fall_in(follower, None)
        act(_STOPS, follower, leader)


def _fall_in(follower: Character, leader: Character | None) -> None:
    if (old := follower.leader) is not None:
        old.followers = tuple(each for each in old.followers if each is not follower)
    follower.leader = leader
    if leader is not None:
        leader.followers += (follower,)


def enroll(world: World, leader: Character, member: Character) -> None:
    """Following is how one agrees to join."""
    if leader.leader is not None:
        raise Refused("You cannot lead a group while you follow {other}.", other=leader.leader)
    if member.leader is not leader:
        raise Refused("{member} must <command>follow</> you first.", member=member)
    if leader.group is None:
        leader.group = Group(id=world.new_id(), members=[leader])
    member.group = leader.group
    leader.group.members.append(member)
    show_to_group(leader)
    act(_JOINS, leader, member)


def leave_group(world: World, member: Character) -> None:
    """If it is the leader who leaves, the next in line takes over."""
    group = member.group
    if group is None:
        return
    show_to_group(member)
    led = group.members[0] is member
    group.members.remove(member)
    member.group = None
    member.tell("You leave the group.")
    for other in group.members:
        other.tell("{member:voice} leaves the group.", member=member)
    if led:
        _pass_the_lead(group, member)
    if len(group.members) == 1:
        group.members.pop().group = None


def _pass_the_lead(group: Group, old: Character) -> None:
    for pet in [each for each in group.members if answerable(each) is old]:
        group.members.remove(pet)
        pet.group = None
    for other in group.members:
        heir = group.members[0]
        _fall_in(other, None if other is heir else heir)
        if len(group.members) > 1:
            other.tell("{heir:voice} now leads the group.", heir=heir)


def companions(character: Character) -> list[Character]:
    """Those on their side who are in the room: themselves, their group, and everyone's pets."""
    head = answerable(character)
    side: dict[Character, None] = {}
    for member in head.group.members if head.group else (head,):
        side[member] = None
        side |= dict.fromkeys(each for each in member.followers if answerable(each) is member)
    return [each for each in side if each.room is character.room and each.present]


@reaction(Arrived)
def show_whereabouts(world: World, arrived: Arrived) -> None:
    show_to_group(arrived.actor)


@reaction(Gone)
def part_company(world: World, gone: Gone) -> None:
    leave_group(world, gone.actor)
    stop_following(world, gone.actor)
    # Pets are left to `pets`, which must still be able to tell whose they were.
    for follower in gone.actor.followers:
        if answerable(follower) is follower:
            stop_following(world, follower)


def split(world: World, giver: Character, amount: int, currency: Currency = Currency.GOLD) -> None:
    """Share coins evenly with the players of one's group who are here."""
    others = [each for each in companions(giver) if isinstance(each, Player) and each is not giver]
    if not others:
        raise Refused("Nobody from your group is here.")
    check_can_part_with(world, giver, amount, currency)
    share = amount // (len(others) + 1)
    if not share:
        raise Refused("That is too little to share.")
    sums = {"amount": coins(world, amount, currency), "share": coins(world, share, currency)}
    for other in others:
        if other.balance(currency) + share <= MAX_GOLD:
            world.pay(share, payer=giver, payee=other, currency=currency)
            other.tell("{giver} splits {amount}. You get {share}.", giver=giver, **sums)
    giver.tell("You split {amount}: {share} each.", **sums)
