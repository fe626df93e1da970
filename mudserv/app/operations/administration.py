"""Carries out the operator's requests. Each is answered only once its changes are on disk.

While saving fails they are refused, except for bans.
"""

from collections.abc import Callable
from functools import partial
from typing import Final, TypeVar

from twisted.logger import Logger

from mudserv.app.operations import requests
from mudserv.app.operations.requests import Reply, Request, ServerReport
from mudserv.app.startup.game import Game
from mudserv.engine.text import printable
from mudserv.engine.world import Player, Refused, Role
from mudserv.game.accounts.records import Password, set_password
from mudserv.game.characters.roles import appoint
from mudserv.game.staff.audit import OPERATOR, record
from mudserv.game.staff.bans import BANNED, Ban, Bans
from mudserv.server.accounts.names import Names
from mudserv.server.sessions.lobby import Lobby

T = TypeVar("T")

_DAY: Final = 24 * 3600


class Administration:
    """A stopped game has no `lobby` and no `status`."""

    _log = Logger()

    def __init__(
        self,
        game: Game,
        lobby: Lobby | None = None,
        status: Callable[[], ServerReport] | None = None,
    ) -> None:
        self._game = game
        self._world = game.world
        self._lobby = lobby
        self._status = status or (lambda: ServerReport(characters=len(game.world.roster)))

    async def handle(self, request: Request) -> Reply:
        if isinstance(request, requests.StatusRequest):
            return Reply(status=self._status())
        if isinstance(request, requests.ListBans):
            return Reply("\n".join(self._world.part(Bans).described()))
        try:
            failure = self._world.tracker.failure
            if failure and not isinstance(request, requests.AddBan | requests.LiftBan):
                raise Refused("the game cannot save just now: {failure}", failure=failure)
            done = await self._change(request)
        except Refused as refusal:
            return Reply(printable(str(refusal)), failed=True)
        record(self._world, OPERATOR, done)
        if failure:
            done += " That is in force, and will be saved once the game can save again."
        else:
            await self._game.scheduler.checkpoint()
        self._log.info("By the operator: {done}", done=done)
        return Reply(done)

    async def _change(self, request: Request) -> str:
        match request:
            case requests.Appoint(name, role):
                return self._turn(self._appoint, await self._find(name), Role(role))
            case requests.SetPassword(name, password_hash):
                return self._turn(self._set_password, await self._find(name), password_hash)
            case requests.Remove(name):
                player = await self._find(name)
                self._turn(self._dismiss, player, "Your character has been removed.")
                return self._turn(self._remove, player)
            case requests.Rename(name, new_name):
                player = await self._find(name)
                new_name = self._free_name(player, new_name)
                self._turn(self._dismiss, player, f"Your name is now {new_name}. Log in again.")
                return self._turn(self._rename, player, new_name)
            case requests.AddBan():
                return self._turn(self._ban, request)
            case requests.LiftBan(target):
                return f"{self._turn(self._world.part(Bans).remove, target)} is no longer banned."
        raise NotImplementedError(request)

    def _turn(self, action: Callable[..., T], *arguments: object) -> T:
        """Run `action` as a turn, and pass on its result or its refusal."""
        outcomes: list[T | Refused] = []
        self._game.scheduler.attempt(lambda: outcomes.append(action(*arguments)), outcomes.append)
        if isinstance(outcomes[0], Refused):
            raise outcomes[0]
        return outcomes[0]

    async def _find(self, name: str) -> Player:
        player = await self._game.store.load_player(name)
        if player is None:
            raise Refused("there is no character named {name}", name=name)
        return player

    def _dismiss(self, player: Player, reason: str) -> None:
        if player.present and self._lobby is not None:
            self._lobby.dismiss(player, reason)

    def _appoint(self, player: Player, role: Role) -> str:
        appoint(self._world, player, role)
        return f"{player.name} now has the role {role}."

    def _set_password(self, player: Player, password_hash: str) -> str:
        set_password(self._world, player.id, Password(password_hash))
        if self._lobby is not None:
            self._lobby.dismiss_account(player)
        return f"{player.name} has a new password."

    def _remove(self, player: Player) -> str:
        self._world.delete_player(player)
        return f"{player.name} has been removed, with all that they carried."

    def _free_name(self, player: Player, wanted: str) -> str:
        """The operator may give a name that sounds like staff's, which no player can choose."""
        name, roster = Names(self._world).spelled(wanted), self._world.roster
        if roster.id_of(name) not in (None, player.id):
            raise Refused("the name {name} is taken", name=name)
        if others := [each for each in roster.resembling(name) if each != player.name]:
            raise Refused("the name {name} looks like {other}", name=name, other=others[0])
        if name.lower() != player.name.lower() and self._world.part(Bans).on_name(name):
            raise Refused("the name {name} is banned", name=name)
        return name

    def _rename(self, player: Player, new_name: str) -> str:
        old_name = player.name
        self._world.rename_player(player, new_name)
        return f"{old_name} is now named {new_name}."

    def _ban(self, request: requests.AddBan) -> str:
        bans = self._world.part(Bans)
        until = None if request.days is None else self._world.date() + request.days * _DAY
        ban = Ban(reason=printable(request.reason), by=OPERATOR, until=until)
        target = bans.add(request.target, ban)
        dismiss = partial(self._dismiss, reason=BANNED)
        self._game.scheduler.run_in_slices(map(dismiss, bans.players_under(target)))
        return f"{target} is banned{ban.term}."
