"""The way in for someone at a keyboard."""

from dataclasses import field
from typing import Final

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import BLANK, Layout, Line, Prompt, document, sentence
from mudserv.engine.text.charsets import CHARSETS, charset_named
from mudserv.engine.world import Dialogue, Refused
from mudserv.game.characters.questions import answers_in, next_question
from mudserv.game.communication.notices import notice
from mudserv.game.tuning import classes
from mudserv.server.sessions.lobby import lobby_of
from mudserv.server.sessions.questions import NewPassword, Question, asking
from mudserv.server.sessions.session import Session

_INSTRUCTIONS: Final = """Type your character's name, or a new name to make one.<br>
    In one line: <command>connect NAME PASSWORD</> or <command>create NAME PASSWORD{}</>.<br>
    With a screen reader, type <command>reader</> first."""

_NAME: Final = asking("name", "Name: ")
_PASSWORD: Final = asking("password", "Password: ")


def begin_login(session: Session) -> None:
    name = lobby_of(session).name
    words = [
        line for line in notice(session.scheduler.world, "greeting") if line.layout != Layout.ART
    ]
    if not any(name.lower() in str(line).lower() for line in words):
        words[:0] = sentence("<title>{name}</>", name=name), BLANK
    session.outbox.send(*_paragraphs(words), *_instructions(session))
    session.begin(AskName(session))


def _instructions(session: Session) -> list[Line]:
    return list(
        document(_INSTRUCTIONS.format(" [CLASS]" if classes(session.scheduler.world) else ""))
    )


def _paragraphs(lines: list[Line]) -> list[Line]:
    """The lines, with exactly one blank line after each run of them."""
    kept: list[Line] = []
    for line in (*lines, BLANK):
        if line.spans or (kept and kept[-1].spans):
            kept.append(line)
    return kept


@dataclass(slots=True)
class AskName(Question):
    """What is typed here may hold a password, so no refusal repeats it."""

    def prompt(self) -> Prompt:
        return _NAME

    def take(self, typed: str) -> Dialogue | None:
        session, lobby = self.session, lobby_of(self.session)
        match [word.lower() for word in typed.split()[:1]] + typed.split()[1:]:
            case []:
                pass
            case ["connect" | "co", name, _, *_]:
                lobby.connect_as(session, name, typed.split(None, 2)[2])
            case ["create" | "cr", name, password, *rest] if len(answers_in(" ".join(rest))) == len(
                rest
            ):
                lobby.create_as(session, name, password, " ".join(rest))
            case ["help" | "?" | "new"] | ["connect" | "co" | "create" | "cr", *_]:
                session.outbox.send(*_instructions(session))
            case ["reader" | "screenreader"] | ["screen", "reader"]:
                self._toggle_reader()
            case ["terminal", "charset", *names]:
                self._use_charset("".join(names))
            case ["quit"]:
                session.dismiss("Goodbye.")
            case [name] if name in session.scheduler.world.roster:
                return AskPassword(session, name)
            case _:
                return ConfirmName(session, lobby.accounts.check_new(session.address, typed))
        return self

    def _use_charset(self, name: str) -> None:
        """A password is typed before the choice that is stored with its character is known."""
        session, charset = self.session, charset_named(name)
        if charset is None:
            raise Refused("Choose {allowed}.", allowed=", ".join(CHARSETS))
        session.charset = charset
        if session.client is not None:
            session.client.adopt(session.preferences)
        session.outbox.send(sentence("Charset: {charset}.", charset=charset))

    def _toggle_reader(self) -> None:
        session = self.session
        on = session.preferences.screen_reader = not session.preferences.screen_reader
        if session.client is not None:
            session.client.adopt(session.preferences)
        state = "on" if on else "off"
        session.outbox.send(sentence("Screen reader mode is {state}.", state=state))


@dataclass(slots=True)
class AskPassword(Question):
    name: str

    def prompt(self) -> Prompt:
        return _PASSWORD

    def take(self, typed: str) -> Dialogue | None:
        if not typed:
            return AskName(self.session)
        lobby_of(self.session).connect_as(self.session, self.name, typed, self._refused)
        return self

    def _refused(self, refusal: Refused) -> None:
        self.session.refuse(refusal)
        self.session.outbox.send(sentence("Try again, or press Return to give another name."))


@dataclass(slots=True)
class ConfirmName(Question):
    name: str

    def prompt(self) -> Prompt:
        return asking("confirm", "Make a new character called {name}? (yes/no) ", name=self.name)

    def take(self, typed: str) -> Dialogue | None:
        if typed.lower() in ("y", "yes"):
            return FirstPassword(self.session, self.name)
        if typed.lower() in ("n", "no", ""):
            return AskName(self.session)
        raise Refused("Please answer yes or no.")


@dataclass(slots=True)
class FirstPassword(NewPassword):
    def chosen(self) -> None:
        if following := Creating(self.session, self.name, self.hashed).go_on():
            self.session.begin(following)

    def abandoned(self) -> Dialogue:
        return AskName(self.session)


@dataclass(slots=True)
class Creating(Question):
    """Asks the game's questions in turn, and then makes the character."""

    __restart_tag__ = "AskClass"

    name: str
    hashed: str
    answers: dict[str, str] = field(default_factory=dict)

    def prompt(self) -> Prompt:
        asked = next_question(self.session.scheduler.world, self.answers)
        if asked is None:  # A restart has taken the last question away.
            return asking("confirm", "Press Return to begin. ")
        how = "with commas between; Return for none" if asked.several else "Return for {usual}"
        words = f"{{label}} ({how}): "
        return asking(asked.key, words, label=asked.label, usual=asked.usual)

    def take(self, typed: str) -> Dialogue | None:
        if asked := next_question(self.session.scheduler.world, self.answers):
            if (answer := asked.meant(typed)) is None:
                raise asked.refusal()
            self.answers[asked.key] = answer
        return self.go_on()

    def go_on(self) -> Dialogue | None:
        session = self.session
        if asked := next_question(session.scheduler.world, self.answers):
            session.outbox.send(BLANK)
            for number, (name, about) in enumerate(asked.options.items(), 1):
                words = "{number}. <command>{name}</>" + (": {about}" if about else "")
                session.outbox.send(sentence(words, number=number, name=name, about=about))
            return self
        return self.finish()

    def finish(self) -> Dialogue | None:
        session, lobby = self.session, lobby_of(self.session)
        try:
            player = lobby.accounts.register(session.address, self.name, self.hashed, self.answers)
        except Refused as refusal:  # Someone else was quicker to the name.
            session.refuse(refusal)
            return AskName(session)
        lobby.admit(session, player, new=True)
        return None
