"""Your own character."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any, ClassVar

from mudserv.engine.content.terms import Currency, Stat
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import ROLES, Line, literal
from mudserv.engine.world import Player, Refused, Rights, topics
from mudserv.engine.world.entities import Inborn
from mudserv.game.arrival import leave_game
from mudserv.game.characters.affects import seconds_left, summary_of
from mudserv.game.characters.attributes import leaning
from mudserv.game.characters.figures import Sheet, calling_in, label_of
from mudserv.game.characters.presence import Quit
from mudserv.game.characters.progress import experience_to_go
from mudserv.game.characters.questions import PRONOUNS
from mudserv.game.characters.skills import Training
from mudserv.game.characters.titles import after_name, set_title
from mudserv.game.characters.vitals import level_of
from mudserv.game.clients.listing import counted, run_on, table
from mudserv.game.communication.editor import TextEditor
from mudserv.game.features import has
from mudserv.game.items.carrying import max_items, max_weight
from mudserv.game.items.coins import coins
from mudserv.game.magic.book import Book
from mudserv.game.ruleset import formulas
from mudserv.game.tuning import tuning

command = commands_under("character")


@command("score", aliases=("sc", "stats", "status"), users=Rights.PLAYER)
def score(turn: Turn) -> None:
    """Show who you are, how you are faring, and what you are good at."""
    world, player = turn.world, turn.player
    sheet = world.part(Sheet)
    facts = sheet.facts(sheet.read(world, player))
    calling = calling_in(facts)
    morals = f"{leaning(player)} ({player.alignment}), and " if has(world, "alignment") else ""
    turn.reply(
        "<title>{name}</>{calling}. You are {morals}{doing}.",
        name=player.name + after_name(player),
        calling=calling and f", {calling}",
        morals=morals,
        doing="fighting" if player.opponent else player.position,
    )
    terms = turn.world.terms
    rating = partial(formulas(turn.world).rating, player)
    fighting = {
        stat: format(rating(stat), "" if stat is Stat.ARMOR else "+")
        for stat, entry in terms.stats.items()
        if entry.kind == "figure" and entry.listed
    }
    load = {
        "items": f"{len(player.items)} of {max_items(turn.world, player)}",
        "pounds": f"{player.load:g} of {max_weight(turn.world, player)}",
    }
    _figures(
        turn, {pool: f"{level_of(player, pool)} of {player.stat(pool)}" for pool in terms.pools}
    )
    _figures(turn, {stat: rating(stat) for stat in terms.attributes})
    _figures(turn, fighting)
    _figures(turn, load)
    added = {each.key for each in sheet.added if each.label}
    _figures(turn, {fact.label: fact.value for fact in facts if fact.key in added})
    worth.handler(turn)
    if player.affects:
        turn.reply("You are affected by: {names}.", names=", ".join(player.affects))


def _figures(turn: Turn, figures: Mapping[Any, object]) -> None:
    if figures:
        turn.actor.send(_line_of(tuple(figures), tuple(map(str, figures.values()))))


@lru_cache(maxsize=1024)
def _line_of(labels: tuple[str, ...], values: tuple[str, ...]) -> Line:
    return run_on(
        literal(label_of(label), ROLES["dim"]) + literal(f" {value}")
        for label, value in zip(labels, values, strict=True)
    )


@command("worth", aliases=("gold", "tnl"), users=Rights.PLAYER)
def worth(turn: Turn) -> None:
    """Show your money, and whatever else you have earned."""
    player = turn.player
    training = player.facet(Training)
    to_go = experience_to_go(turn.world, player)
    turn.reply(
        "You have {purse}" + (", and {bank:,} in the bank." if has(turn.world, "banks") else "."),
        purse=coins(turn.world, player.gold),
        bank=player.bank,
    )
    for currency, entry in turn.world.terms.currencies.items():
        if currency is not Currency.GOLD and (amount := player.balance(currency)):
            turn.reply("You have {amount}.", amount=entry.counted(amount))
    if not has(turn.world, "levels"):
        return
    turn.reply(
        "You have {experience:,} experience"
        + (", and need {to_go:,} more to level." if to_go else "."),
        experience=player.experience,
        to_go=to_go,
    )
    if training.practices or training.trains:
        turn.reply(
            "You can <command>practice</> {practices} and <command>train</> {trains}.",
            practices=counted(training.practices, "time"),
            trains=counted(training.trains, "time"),
        )


@command("levels", users=Rights.PLAYER)
def levels(turn: Turn) -> None:
    """List the next levels: the experience that each takes, and what you learn at it."""
    player = turn.player
    rules, book = formulas(turn.world), turn.world.part(Book).all
    learns = {name: level for name, level in rules.learns(player).items() if name in book}
    coming = range(player.level + 1, tuning(turn.world).progress.top_level + 1)[:10]
    rows = [
        (
            level,
            rules.experience_for(player, level),
            ", ".join(name for name in learns if learns[name] == level),
        )
        for level in coming
    ]
    if not rows:
        raise Refused("You have reached the highest level.")
    turn.page(table(turn, ("Level", "Experience", "Brings"), rows))


@command("affects", aliases=("aff",))
def affects(turn: Turn) -> None:
    """List what is working on you, and how long each has left."""
    actor = turn.actor
    rows = [
        (name, _duration(seconds_left(turn.world, actor, name)), ", ".join(summary_of(each)))
        for name, each in actor.affects.items()
    ]
    rows += [
        (item.name, "while worn", ", ".join(summary_of(item.proto)))
        for item in actor.worn
        if item.proto.conditions or item.proto.resistances
    ]
    if isinstance(actor, Player) and actor.has(Inborn):
        rows += [("", "for life", ", ".join(summary_of(one))) for one in actor.facet(Inborn).traits]
    if not rows:
        raise Refused("Nothing is affecting you.")
    turn.page(table(turn, ("", "Lasts", "Gives"), rows))


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return "until broken"
    if seconds < 90:
        return counted(round(seconds), "second")
    return counted(round(seconds / 60), "minute")


@command("title [<text:text>]", users=Rights.PLAYER)
def title(turn: Turn, text: str = "") -> None:
    """Set the words that follow your name. With none, give up your own."""
    player = turn.player
    set_title(turn.world, player, text)
    turn.world.changed(player, topics.STATUS)
    turn.reply("You are now {name}.", name=player.name + after_name(player))


@command("pronouns [<which:word>]", users=Rights.PLAYER)
def pronouns(turn: Turn, which: str = "") -> None:
    """Show how the game speaks of you, or choose <command>they</>, <command>she</> or
    <command>he</>."""
    player = turn.player
    if which:
        if (sex := PRONOUNS.get(which.lower().partition("/")[0])) is None:
            raise Refused("Choose one of {options}.", options=", ".join(PRONOUNS))
        if "change sex" in player.affects:  # Its ending would undo the choice.
            raise Refused("Wait until you are yourself again.")
        turn.world.save(player, durable=True)
        player.sex = sex
    word = next((word for word, sex in PRONOUNS.items() if sex == player.sex), "they")
    turn.reply("The game calls you '{word}'.", word=word)


@dataclass()
class DescriptionEditor(TextEditor):
    max_characters: ClassVar[int] = 1500
    max_lines: ClassVar[int] = 25

    def save(self, text: str) -> None:
        self.world.save(self.player, durable=True)
        self.player.description = text
        self.player.tell("That is what others now see when they look at you.")


@command("description [<text:text>]", users=Rights.PLAYER, in_fight=False)
def description(turn: Turn, text: str = "") -> None:
    """Set what others see when they look at you. With no text, it opens the editor.

    <command>description + TEXT</> adds a line, and <command>description -</> takes off the last.
    """
    editor, lines = DescriptionEditor(turn.world, turn.player), turn.player.description.splitlines()
    if not text:
        editor.open(turn.player.description)
        return
    if text.startswith("+"):
        lines.append(text[1:].strip())
    else:
        lines = lines[:-1] if text == "-" else [text]
    if text != "-" and len(lines) > editor.max_lines:
        raise Refused("That would pass {most} lines.", most=editor.max_lines)
    if text != "-" and len("\n".join(lines)) > editor.max_characters:
        raise Refused("That would pass {most:,} characters.", most=editor.max_characters)
    editor.save("\n".join(lines))


@command("save", users=Rights.PLAYER)
def save(turn: Turn) -> None:
    """Save your character. The game does so by itself all the time, so you need not."""
    turn.world.save(turn.player, durable=True)
    turn.reply("Saved.")


@command("quit", users=Rights.PLAYER, in_fight=False, whole=True)
def quit_(turn: Turn) -> None:
    """Leave the game. You keep everything that you have."""
    turn.world.propose(Quit(turn.player))
    leave_game(turn.world, turn.player)
