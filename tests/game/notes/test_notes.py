from mudserv.game.notes import drafts
from tests.support.clans import found_iron
from tests.support.store_world import after_crash, log_in
from tests.support.village import VILLAGE

NONE = "You have no unread notes."


def post(seat, subject, to="all", board=""):
    return seat.do(f"note {board} to {to}", f"note write {subject}", "Text.", "/s")


def test_a_note_is_built_up_as_in_rom_and_read_once(ann, bob):
    ann.do("note to all", "note subject Lost <b>lantern", "note + Brass.", "note + Oops", "note -")
    assert ann.do("note show").endswith("Lost <b>lantern\nBrass.")
    assert ann.do("note post") == "You post it to notes, for all."
    assert "blank" in ann.do("note post")

    assert (ann.do("unread"), bob.do("unread")) == (NONE, "Unread: 1 note. Type note.")
    assert bob.do("note") == "Lost <b>lantern\nFrom Ann to all, just now\n\nBrass."
    assert bob.do("unread") == NONE and "Brass." in bob.do("note read 1")


def test_a_note_reaches_only_those_it_is_for(game, ann, bob, cy):
    olga = game.join("Olga", role="builder")
    found_iron(cy)
    post(ann, "One", "bob"), post(ann, "Two", "immortal"), post(ann, "Three", "Iron, bob")

    def subjects(seat):
        return [word for word in ("One", "Two", "Three") if word in seat.do("note list")]

    assert list(map(subjects, (bob, olga, cy))) == [["One", "Three"], ["Two"], ["Three"]]
    assert cy.do("note read 2") == "Give a number from 1 to 1."
    assert ann.do("note to zed") == "There is no player or clan called 'zed'."


def test_notes_and_what_was_read_of_them_outlast_a_crash(game, ann, bob):
    for subject in ("One", "Two", "Three"):
        post(ann, subject)
    post(ann, "Owls", board="ideas")
    bob.do("note read 2", "quit")

    game = after_crash(game, VILLAGE)
    bob = log_in(game, "Bob")
    assert "Unread: 2 notes and 1 note in ideas." in bob.read()
    assert [bob.do("note").split("\n")[0] for _ in range(3)] == ["One", "Three", "Owls"]
    assert game.join("Di").do("unread") == NONE


def test_a_note_posted_in_the_same_moment_as_catching_up_is_still_new(ann, bob):
    post(ann, "One")
    assert bob.do("note catchup", "unread").endswith(NONE)
    post(ann, "Two")

    assert bob.do("note").startswith("Two")


def test_some_boards_are_for_staff(game, ann):
    olga = game.join("Olga", role="admin")
    post(olga, "Rules", board="news"), post(olga, "Ann", board="penalties")

    assert ann.do("note news write Mine") == "You cannot post to news."
    assert ann.do("note penalties list") == "Only staff can read that board."
    assert ann.do("unread") == "Unread: 1 note in news. Type note."
    assert "Only its author" in ann.do("note news remove 1")
    assert olga.do("note news remove 1") == "You remove 'Rules'."
    olga.do("mute ann")
    assert "muted" in post(ann, "Hello")


def test_a_clans_board_is_for_its_members(ann, bob, cy):
    found_iron(ann, bob)
    bob.do("clan board write Raid", "At dawn.", "/s")

    assert "Raid" in ann.do("clan board") and "1 note in clan" in ann.do("unread")
    assert cy.do("unread") == NONE and "no clan" in cy.do("clan board")
    bob.do("note clan + Secret", "clan leave")
    assert bob.do("note post") == "You cannot post to clan."
    assert ann.do("clan board remove 1") == "You remove 'Raid'."


def test_the_editor_names_the_board_of_a_draft_that_was_left(ann):
    found_iron(ann)
    ann.do("note clan subject Raid")

    assert ann.do("note write Boots for sale").startswith("You begin a note to clan, for all.")


def test_an_ignored_author_is_not_listed(ann, bob):
    post(ann, "One")

    assert "One" not in bob.do("ignore ann", "note list", "note")


def test_one_author_cannot_flood_a_board_and_the_oldest_makes_way(ann, bob, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_FROM_ONE", 2)
    monkeypatch.setattr(drafts, "MAX_ON_A_BOARD", 2)
    post(ann, "One"), post(ann, "Two")

    assert "2 notes a day" in ann.do("note write Three")
    post(bob, "Four")
    assert bob.do("note read 1").startswith("Two")


def test_one_board_is_read_and_caught_up_with_apart_from_the_others(ann, bob):
    post(ann, "Hay"), post(ann, "Owls", board="ideas"), post(ann, "Bats", board="ideas")
    assert bob.do("note ideas").startswith("Owls")
    assert [row.endswith("new") for row in bob.do("note ideas list").splitlines()[1:]] == [
        False,
        True,
    ]
    bob.do("note ideas catchup")
    assert bob.do("note ideas") == f"{NONE} note ideas list shows the others."
    assert bob.do("note").startswith("Hay")


def test_a_long_list_of_notes_comes_in_parts(ann, monkeypatch):
    monkeypatch.setattr("mudserv.game.notes.commands.MAX_LISTED", 2)
    for subject in ("One", "Two", "Three"):
        post(ann, subject)
    assert ann.do("note list").endswith("Earlier ones: note list 1")
    assert "One" in ann.do("note list 1") and "Two" not in ann.do("note list 1")


def test_a_draft_has_its_limits_and_names_its_readers(ann, monkeypatch):
    monkeypatch.setattr(drafts.TextEditor, "max_lines", 1)
    assert ann.do("note to").startswith("Give all, staff, or up to")
    assert "for staff" in ann.do("note to staff")
    assert ann.do("note + One.") == "Line 1 added."
    assert ann.do("note + Two.") == "The note cannot be any longer."
