"""Help, and what the game has to tell."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar, Final

from mudserv.engine.content.zone import Help
from mudserv.engine.dispatch import Command, Dispatcher, Turn, commands_under
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import BLANK, ROLES, Line, Span, document, literal, sentence
from mudserv.engine.world import EMBODIED, Refused, Rights, World, reaction
from mudserv.game.characters.presence import Entered
from mudserv.game.clients.listing import run_on, tap
from mudserv.game.communication import notices
from mudserv.game.communication.editor import TextEditor
from mudserv.game.help.manual import general_topics, manual_for

command = commands_under("information")

MAX_SUGGESTED: Final = 60


def _links(label: str, keywords: list[str]) -> Line:
    links = [tap(keyword, f"help {keyword}") for keyword in keywords[:MAX_SUGGESTED]]
    if len(keywords) > MAX_SUGGESTED:
        links.append(literal(f"and {len(keywords) - MAX_SUGGESTED} more"))
    return run_on(links, literal(f"{label}: "))


def _as_example(span: Span) -> Span:
    """A tap on an example puts it on the input line to be changed, and runs nothing."""
    text, style = span
    if style != ROLES["command"] or text.startswith("help "):
        return span
    return text, style._replace(actions=(f"{text} ",))


def _entry(entry: Help) -> list[Line]:
    body = [Line(tuple(map(_as_example, line.spans)), line.layout) for line in document(entry.text)]
    return [sentence("<title>{name}</>", name=entry.keywords[0].lower()), *body]


def _contents(turn: Turn) -> list[Line]:
    world = turn.world
    lines = [
        sentence("<command>help</> and a word explains any command or topic."),
        sentence("<command>help search</> and a word looks through them all."),
        sentence("For all that you can type, see {commands}.", commands=tap("commands")),
        BLANK,
    ]
    for label, helps in (
        ("Topics", general_topics(world)),
        ("This world", world.catalog.manifest.helps),
    ):
        public = [one for one in helps if one.keywords and not one.staff_only]
        if keywords := [one.keywords[0].lower() for one in public]:
            lines.append(_links(label, keywords))
    return lines


@command("help [<topic:text>]", aliases=("h", "?"))
def help_(turn: Turn, topic: str = "") -> None:
    """Explain a command or topic. <command>help search</> and some words finds every
    entry that has them."""
    if not topic:
        return turn.page(_contents(turn))
    manual = manual_for(turn.world, turn.rights)
    first, _, words = topic.partition(" ")
    if first.lower() == "search" and words:
        topic = words
    elif entries := manual.find(topic):
        return turn.page([line for entry in entries for line in (BLANK, *_entry(entry))][1:])
    elif near := manual.near(topic):
        return turn.page([_links("Perhaps you mean", near)])
    if found := manual.search(topic):
        return turn.page([_links("That is mentioned in", found)])
    raise Refused("There is no help on '{topic}'. Try <command>help</> alone.", topic=topic)


def by_topic(commands: Iterable[Command]) -> list[Line]:
    verbs: dict[str, list[str]] = {}
    for each in commands:
        verbs.setdefault(each.topic or "other", []).append(each.verb)
    return [
        run_on(
            [tap(verb, f"help {verb}") for verb in sorted(verbs[topic])],
            literal(f"{topic.capitalize()}: ", ROLES["title"]),
        )
        for topic in sorted(verbs)
    ]


@command("commands", aliases=("com",))
def commands(turn: Turn) -> None:
    """List every command that you can use, by subject."""
    verbs = turn.world.part(Dispatcher).verbs(turn.rights).commands
    usual = [each for each in verbs if not (each.minor and each.topic == "socials")]
    turn.page(by_topic(each for each in usual if each.users & EMBODIED))


def _show_notice(turn: Turn, *, name: str) -> None:
    turn.page(notices.notice(turn.world, name) or [sentence("There is nothing to tell.")])


_ABOUT_NOTICES = {
    "motd": "Read the message of the day.",
    "news": "Read the news.",
    "policy": "Read the rules of conduct here.",
    "wizlist": "See who runs this game.",
    "info": "Read about this game.",
}
NOTICES = tuple(
    Command(verb=name, handler=partial(_show_notice, name=name), help=about, topic="information")
    for name, about in _ABOUT_NOTICES.items()
)
_FOR_STAFF: Final = {
    "imotd": "Read the staff's message of the day.",
    "handbook": "Read the staff's handbook.",
}


STAFF_NOTICES = tuple(
    Command(
        verb=name,
        handler=partial(_show_notice, name=name),
        help=about,
        topic="information",
        users=Rights.BUILDER,
    )
    for name, about in _FOR_STAFF.items()
)


@reaction(Entered)
def brief_the_staff(world: World, entered: Entered) -> None:
    if entered.actor.rights & Rights.BUILDER and (lines := notices.notice(world, "imotd")):
        entered.actor.send(BLANK, *lines)


@command("credits")
def credits(turn: Turn) -> None:
    """Tell who made this world. <command>areas</> names the builders of each zone."""
    turn.page([*document(turn.world.catalog.manifest.credits), sentence("It runs on mudserv.")])


@dataclass()
class NoticeEditor(TextEditor):
    max_characters: ClassVar[int] = 16000
    max_lines: ClassVar[int] = 400

    name: str

    def save(self, text: str) -> None:
        self.world.records.put(self.name, notices.Notice(text))
        self.player.tell("The {name} now reads:", name=self.name)
        self.player.send(*notices.notice(self.world, self.name))


@command("notice <name:word> [<reset:word>]", aliases=("tedit",), users=Rights.ADMIN)
def notice(turn: Turn, name: str, reset: str = "") -> None:
    """Edit the greeting, or a text that players read, such as the <command>motd</>.

    The others are <command>news</>, <command>policy</>, <command>wizlist</> and <command>info</>,
    and for staff <command>imotd</> and <command>handbook</>.
    The text is markup. <command>notice motd reset</> brings back the original.
    """
    name = name.lower()
    known = ("greeting", *_ABOUT_NOTICES, *_FOR_STAFF)
    if name not in known or reset.lower() not in ("", "reset"):
        raise Refused("Try: <command>notice {names} [reset]</>", names="|".join(known))
    if reset:
        turn.world.records.delete(notices.Notice, name)
        turn.reply("The {name} is the original again.", name=name)
    else:
        NoticeEditor(turn.world, turn.player, name).open(notices.notice_source(turn.world, name))
