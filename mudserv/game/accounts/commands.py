"""Your characters."""

from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import Line, Spans, sentence
from mudserv.engine.world import Refused, Rights, World, reaction
from mudserv.game.accounts.deletion import cancel_deletion, days_left
from mudserv.game.accounts.ports import AccountService
from mudserv.game.accounts.records import Account, account_of
from mudserv.game.characters.presence import Entered
from mudserv.game.clients.listing import counted, tap
from mudserv.game.targets import character_id_of

command = commands_under("connection")


def _state(world: World, character_id: int) -> str:
    if (days := days_left(world, character_id)) is not None:
        return f", to be deleted in {counted(days, 'day')}"
    return ", playing" if world.player(character_id) else ""


def _choices(turn: Turn, character_id: int, name: str) -> Spans:
    last = "delete" if days_left(turn.world, character_id) is None else "keep"
    verbs = (last,) if character_id == turn.actor.id else ("switch", last)
    return tap(name, *[f"account {verb} {name}" for verb in verbs])


def _list(turn: Turn, account: Account) -> list[Line]:
    world, lines = turn.world, [sentence("<title>Your characters</>")]
    for each in account.characters:
        name = _choices(turn, each, world.roster.name_of(each) or "")
        lines.append(sentence("{name}{state}", name=name, state=_state(world, each)))
    words = "<dim>Type <command>account</>, then add, switch, delete or join, and a name.</>"
    return [*lines, sentence(words)]


def _own(turn: Turn, typed: str) -> tuple[int, str]:
    """The refusal is the same for another player's character as for one who does not exist."""
    roster = turn.world.roster
    character_id = roster.id_of(typed)
    if character_id is None or character_id not in account_of(turn.world, turn.actor.id).characters:
        raise Refused("You have no character called '{name}'.", name=typed[:40])
    return character_id, roster[typed.lower()]


def _keep(turn: Turn, character_id: int, name: str) -> None:
    if days_left(turn.world, character_id) is None:
        raise Refused("{name} has not been deleted.", name=name)
    cancel_deletion(turn.world, character_id)
    turn.reply("{name} will not be deleted.", name=name)


@command(
    "account [<what:word>] [<name:word>]",
    aliases=("characters",),
    users=Rights.PLAYER,
    in_fight=False,
    whole=True,
)
def account_(turn: Turn, what: str = "", name: str = "") -> None:
    """List the characters that your password opens, or change them.

    <pre>
    <command>account add NAME</>     make another
    <command>account switch NAME</>  play another
    <command>account delete NAME</>  delete one, after a grace period
    <command>account keep NAME</>    call that off
    <command>account join NAME</>    bring in another account of yours
    </pre>

    You can log in by the name of any of them. Only staff can see that they belong together.
    """
    world, player = turn.world, turn.player
    service = world.port(AccountService)
    match what.lower(), bool(name):
        case "" | "list", False:
            turn.page(_list(turn, account_of(world, player.id)))
        case "add", True:
            service.add(player, name)
        case "switch", True:
            service.switch(player, _own(turn, name)[1])
        case "delete", True:
            service.delete(player, _own(turn, name)[1])
        case "keep", True:
            _keep(turn, *_own(turn, name))
        case "join", True:
            character_id_of(world, name)
            service.join(player, world.roster[name.lower()])
        case _:
            raise Refused("Try: <command>account [add | switch | delete | keep | join] NAME</>")


@command("delete", users=Rights.PLAYER, in_fight=False, whole=True)
def delete(turn: Turn) -> None:
    """Delete this character, after a grace period. You are asked for your password first."""
    turn.world.port(AccountService).delete(turn.player, turn.player.name)


@command("alts <name:word>", topic="moderation", users=Rights.ADMIN)
def alts(turn: Turn, name: str) -> None:
    """List the characters who share an account with one, who may be absent."""
    world = turn.world
    account = account_of(world, character_id_of(world, name))
    for each in account.characters:
        turn.reply(
            "{name}{state}", name=world.roster.name_of(each) or "", state=_state(world, each)
        )
    if account.password is None:
        turn.reply("The account is locked until the operator gives it a password.")
    if account.muted:
        turn.reply("The account is muted.")


@reaction(Entered)
def urge_new_password(world: World, entered: Entered) -> None:
    password = account_of(world, entered.actor.id).password
    if password is not None and password.old_scheme is not None:
        entered.actor.tell(
            "<warning>Your password comes from the old game, which did not guard it well.</> "
            "Please type <command>password</> and choose a new one."
        )
