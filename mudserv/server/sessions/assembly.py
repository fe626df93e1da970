"""Puts a lobby together with the dialogues and ports that stand above it."""

from collections.abc import Iterable

from mudserv.game.accounts.ports import AccountService
from mudserv.game.clients.links import PasswordService
from mudserv.game.staff.ports import StaffService
from mudserv.server.accounts.accounts import Accounts
from mudserv.server.accounts.host_names import HostNames, Resolver, no_resolver
from mudserv.server.accounts.passwords import Hasher
from mudserv.server.sessions.account_service import SessionAccountService
from mudserv.server.sessions.lobby import Lobby
from mudserv.server.sessions.login import begin_login
from mudserv.server.sessions.password_change import SessionPasswordService
from mudserv.server.sessions.scheduler import Scheduler
from mudserv.server.sessions.staff_service import SessionStaffService


def open_lobby(
    scheduler: Scheduler,
    hasher: Hasher,
    name: str = "mudserv",
    reserved_names: Iterable[str] = (),
    resolver: Resolver = no_resolver,
) -> Lobby:
    world, hosts = scheduler.world, HostNames(scheduler.reactor, resolver)
    accounts = Accounts(world, scheduler.store, scheduler.limits, hasher, hosts, reserved_names)
    lobby = Lobby(scheduler, accounts, name, begin_login)
    world.provide(Lobby, lobby)
    world.provide(AccountService, SessionAccountService(lobby))
    world.provide(PasswordService, SessionPasswordService())
    world.provide(StaffService, SessionStaffService(lobby))
    return lobby
