from mudserv.engine.text import document
from mudserv.importers.prose import reflow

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
