from mudserv.engine.text import document
from mudserv.importers.prose import reflow
from mudserv.testing import TestGame

OPTIONS = """Brewing is learned from any hedge witch who can be found at home, and
it takes these words:

brew list:    name all of the draughts that you could make just now
brew taste:   try the one that is on the fire (costs a spoonful)
brew <name>:  begin a draught of that name, at the listed price
brew discard: tip the whole pot out and wash it for another one
"""


def shown(text):
    return [str(line) for line in document(reflow(text, lists=True))]


def test_options_keep_their_rows_and_prose_flows():
    first, _, *rows = shown(OPTIONS)
    assert first.endswith("at home, and it takes these words:")
    assert rows == OPTIONS.splitlines()[3:]


def test_short_lines_are_kept_apart():
    assert shown("brew tea\nbrew ale\nbrew trouble") == ["brew tea", "brew ale", "brew trouble"]


def test_a_merc_worlds_help_is_read_so(tmp_path):
    rooms = "#ROOMS\n#1\nPen~\nStraw.\n~\n0 0 0\nS\n#0\n"
    helps = f"#HELPS\n0 BREW~\n{OPTIONS}\n[Hit Return to continue]\n~\n0 $~\n"
    (tmp_path / "area.lst").write_text("pen.are\n$\n")
    (tmp_path / "pen.are").write_text(f"#AREA {{ 1 5}} Nobody Pen~\n{helps}{rooms}#$\n")
    shown = TestGame(tmp_path).join("Ann").do("help brew")
    assert shown.splitlines()[-4:] == OPTIONS.splitlines()[3:]
