"""What the dialogues about names and passwords have in common.

None of them keeps a password: a new one is hashed at once, and its repetition is checked
against the hash.
"""

from abc import abstractmethod
from dataclasses import replace
from functools import partial

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import Prompt, Value, sentence
from mudserv.engine.world import Dialogue, Refused
from mudserv.server.sessions.lobby import lobby_of
from mudserv.server.sessions.session import Session


def asking(question: str, words: str, **values: Value) -> Prompt:
    return Prompt(sentence(words, **values).spans, question, secret=question == "password")


@dataclass(slots=True)
class Question(Dialogue):
    """Is asked again, with the reason, if its answer is refused."""

    session: Session

    def answer(self, line: str) -> Dialogue | None:
        try:
            return self.take(line.strip())
        except Refused as refusal:
            self.session.refuse(refusal)
            return self

    @abstractmethod
    def take(self, typed: str) -> Dialogue | None: ...


@dataclass(slots=True)
class NewPassword(Question):
    """Asks twice. An empty line gives up."""

    name: str
    hashed: str = ""

    @abstractmethod
    def chosen(self) -> None: ...

    @abstractmethod
    def abandoned(self) -> Dialogue | None: ...

    def prompt(self) -> Prompt:
        return asking("password", "Repeat the password: " if self.hashed else "New password: ")

    def take(self, typed: str) -> Dialogue | None:
        if not typed:
            return self.abandoned()
        session = self.session
        accounts = lobby_of(session).accounts
        if self.hashed:
            work = partial(accounts.matches, session.address, self.hashed, typed)
            session.wait_for(work, self._compared)
        else:
            session.wait_for(partial(accounts.hash, session.address, self.name, typed), self._ask)
        return self

    def _ask(self, hashed: str) -> None:
        self.session.begin(replace(self, hashed=hashed))

    def _compared(self, same: bool) -> None:
        if not same:
            self._ask("")
            raise Refused("Those two differ. Please start again.")
        self.chosen()
