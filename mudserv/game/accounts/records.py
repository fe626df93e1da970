"""Which characters belong together, and the password that they share.

An account has the id of its first character, and keeps it after that character has gone. Only
later characters need a `AccountMember`, so finding an account takes no index.
"""

from typing import ClassVar, Final

from msgspec import Struct
from msgspec.structs import replace

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import CharacterRemoved, Event, Facet, World, reaction

WHOLE_ACCOUNT: Final = "account:"
"""Typed before a name, it extends a ban, a mute or an ignore to that character's account."""


class OldScheme(Struct, frozen=True, omit_defaults=True):
    """How another game turned a password into what it stored."""

    name: str
    salt: str = ""
    rounds: int = 0
    length: int | None = None
    """How many characters of the result it kept."""
    doubles_dollars: bool = False


class Password(Struct, frozen=True, omit_defaults=True):
    hash: str
    """Argon2id."""
    old_scheme: OldScheme | None = None
    """If set, `hash` is of what the old game stored, and not of the password itself."""


class Account(Facet):
    key: ClassVar[str] = "accounts"

    id: int
    characters: list[int]
    password: Password | None = None
    """None locks the account. Its characters keep their names and all that they have."""
    muted: bool = False


class AccountMember(Facet):
    """By a character's id."""

    key: ClassVar[str] = "account members"

    account: int


@dataclass(slots=True)
class AccountGrew(Event):
    account: Account


@dataclass(slots=True)
class LeftAccount(Event):
    """A character has been removed."""

    id: int
    name: str
    others: list[int]
    """The characters whom the account still has."""


def account_of(world: World, character_id: int) -> Account:
    membership = world.records.get(AccountMember, str(character_id))
    account_id = membership.account if membership else character_id
    return world.records.get(Account, str(account_id)) or Account(account_id, [character_id])


def account_named(world: World, name: str) -> Account | None:
    """The account of the character who has this name."""
    character_id = world.roster.id_of(name)
    return None if character_id is None else account_of(world, character_id)


def split_target(typed: str) -> tuple[str, bool]:
    """The name, and whether the whole account is meant."""
    whole = typed.lower().startswith(WHOLE_ACCOUNT)
    return typed[len(WHOLE_ACCOUNT) :].strip() if whole else typed, whole


class AccountMutes(dict[int, bool]):
    """Whether each character's account is muted. It is remembered, since all speech asks."""

    def __init__(self, world: World) -> None:
        self._world = world

    def __missing__(self, character_id: int) -> bool:
        muted = self[character_id] = account_of(self._world, character_id).muted
        return muted


def save_account(world: World, account: Account, *, durable: bool = True) -> None:
    world.records.put(str(account.id), account, durable=durable)
    world.part(AccountMutes).update(dict.fromkeys(account.characters, account.muted))


def set_password(world: World, character_id: int, password: Password | None) -> None:
    """For all the characters of the account. This is also how a new character gets an account."""
    save_account(world, replace(account_of(world, character_id), password=password))


def add_characters(world: World, account: Account, characters: list[int]) -> None:
    grown = replace(account, characters=[*account.characters, *characters])
    save_account(world, grown)
    for each in characters:
        world.records.put(str(each), AccountMember(account.id))
    world.emit(AccountGrew(grown))


def join_accounts(world: World, kept: Account, absorbed: Account) -> None:
    """The password of `kept` opens them all. A mute on either covers both."""
    world.records.delete(Account, str(absorbed.id))
    add_characters(world, replace(kept, muted=kept.muted or absorbed.muted), absorbed.characters)


@reaction(CharacterRemoved)
def leave_account(world: World, removed: CharacterRemoved) -> None:
    account = account_of(world, removed.id)
    world.records.delete(AccountMember, str(removed.id))
    if others := [each for each in account.characters if each != removed.id]:
        save_account(world, replace(account, characters=others))
    else:
        world.records.delete(Account, str(account.id))
    world.emit(LeftAccount(removed.id, removed.name, others))
