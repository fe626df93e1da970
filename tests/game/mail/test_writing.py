"""The less travelled branches of letters, boards and notes."""

import pytest

from mudserv.engine.text import Line
from mudserv.game.mail import boards
from mudserv.game.mail.mailboxes import Letter, deliver
from tests.support.scenes import scene


def test_letters_are_never_blank_and_can_all_be_thrown_away():
    game, ann = scene()
    bob = game.hero("Bob")
    assert bob.do("mail read 1") == "There is nothing there yet."
    assert "The letter is blank." in ann.do("mail bob", "/s")
    ann.do("One.", "/s", "mail bob", "Two.", "/s")
    assert "Type mail read and a number." in bob.do("mail")
    assert bob.do("mail read 3") == "Give a number from 1 to 2."
    assert bob.do("mail delete all") == "You throw away 2 letters."


def test_a_board_limits_each_writer_and_itself(monkeypatch):
    monkeypatch.setattr(boards, "MAX_FROM_ONE", 1)
    monkeypatch.setattr(boards, "MAX_MESSAGES", 2)
    game, ann = scene(lying={"board": {"behaviors": ["board"]}})
    assert ann.do("board").startswith("Nothing is posted.")
    assert "Type read and a number" in ann.do("write Hay", "Cheap.", "/s", "board")
    assert "Remove one first." in ann.do("write Oats")
    game.hero("Bob").do("write Oats", "Dear.", "/s")
    assert game.hero("Cyd").do("write Rye") == "The board is full."


def test_only_paper_that_is_still_held_takes_a_note():
    game, ann = scene(carried={"pen": {"kind": "pen"}, "paper": {"kind": "note"}, "jug": {}})
    assert ann.do("write on jug") == "You cannot write on a jug."
    assert "The note is blank." in ann.do("write on paper", "/s")
    paper = next(item for item in ann.player.items if item.keywords == "paper")
    game.turn(game.world.move, paper, ann.player.room)
    assert "You no longer have a paper." in ann.do("Hello.", "/s")


@pytest.mark.parametrize(
    ("writing", "listing", "removing"),
    [
        ("mail ann", "mail", "mail delete 1"),
        ("write", "board", "remove 1"),
        ("note write", "note list", "note remove 1"),
    ],
)
def test_a_link_opens_its_own_message_after_an_earlier_one_has_gone(writing, listing, removing):
    game, ann = scene(lying={"board": {"behaviors": ["board"]}})
    for subject in ("Hay", "Oats", "Rye"):
        ann.do(f"{writing} {subject}", "For sale.", "/s")
    ann.session.receive(listing)
    game.settle()
    spans = [span for line in ann.messages if isinstance(line, Line) for span in line.spans]
    links = {text: style.actions[0] for text, style in spans if style.actions}

    ann.do(removing)
    assert ann.do(links["Oats"]).startswith("Oats")
    assert ann.do(links["Hay"]) == "That one is no longer there."


def test_a_note_takes_a_pen_and_blank_paper():
    game, ann = scene(carried={"paper": {"kind": "note"}})
    assert ann.do("write on paper") == "You have nothing to write with."
    game.thing("pen", ann.player, kind="pen")
    ann.do("write on paper", "Hello.", "/s")
    assert ann.do("write on paper") == "A paper has been written on already."


def test_a_letter_from_one_who_has_since_been_ignored_is_never_collected():
    game, ann = scene()
    bob = game.hero("Bob")
    ann.do("mail bob Hay", "Cheap.", "/s")
    assert bob.do("ignore ann", "mail").endswith("You have no mail.")


def test_nobody_can_reply_to_a_letter_from_no_character():
    game, ann = scene()
    game.turn(deliver, game.world, ann.player.id, Letter("Ghost", "Boo", "Boo.", 0, None))
    assert ann.do("mail", "mail reply 1").endswith("That character no longer exists.")
