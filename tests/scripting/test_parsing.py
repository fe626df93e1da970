"""Properties of the parsers, and of running whatever they accept."""

from hypothesis import given, settings
from hypothesis import strategies as st

from mudserv.engine.content.terms import Language
from mudserv.engine.text import PLAIN, markup, printable
from mudserv.scripting.actions.keywords import KEYWORDS
from mudserv.scripting.actions.line import ACTIONS
from mudserv.scripting.expansion import FIELDS
from mudserv.scripting.language.compiler import compile_script
from mudserv.scripting.language.expressions import evaluate, parse_expression
from mudserv.scripting.language.program import Do, Repeat
from mudserv.scripting.language.substitution import parse_text
from mudserv.scripting.language.values import as_markup, inert, plain
from tests.support.stage import BUTLER, HALL, HAT, play

quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def strung(pieces, glue="", most=30):
    return st.lists(st.sampled_from(pieces), max_size=most).map(glue.join)


SYNTAX = [*'%.()<>"|&!=-+*/$ \n\n', "<red>", "</>", "a", "1", "\x01", "\x03", "mob ", "$n", "mpat "]
BLOCKS = ["if ", "elseif ", "else", "end", "while ", "done", "switch ", "case ", "break", "or "]
noise = strung(SYNTAX + BLOCKS) | st.text(max_size=40)


@quick
@given(noise, st.sampled_from(Language))
def test_any_text_compiles_and_only_loops_jump_back(source, language):
    program = compile_script(source, language)
    lines = 1 + source.count("\n") + source.count("\r")
    for position, instruction in enumerate(program.instructions):
        assert 1 <= instruction.line <= lines
        if not isinstance(instruction, Do):
            assert (instruction.to <= position) == isinstance(instruction, Repeat)


@quick
@given(strung(["if 1", "else", "end", "while 0", "done", "say %x%", "* note"], "\n"))
def test_line_ends_indentation_and_a_byte_order_mark_change_nothing(source):
    saved = "\ufeff" + "\r\n".join(f"\t{line}  " for line in source.split("\n"))
    assert compile_script(saved).instructions == compile_script(source).instructions


@quick
@given(noise)
def test_inert_text_is_only_ever_text(text):
    value = inert(text)
    assert plain(value) == printable(text)
    assert "".join(parse_text(value)) == value
    assert evaluate(parse_expression(value), "".join) == value.strip()
    spans = markup.spans(as_markup(f"<{value}>"))
    assert "".join(words for words, _ in spans) == f"<{printable(text)}>"
    assert {style for _, style in spans} == {PLAIN}


sums = st.recursive(
    st.integers(0, 99).map(lambda n: (str(n), n)),
    lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(
        lambda t: (
            f"({t[0][0]} {t[1]} {t[2][0]})",
            {"+": t[0][1] + t[2][1], "-": t[0][1] - t[2][1], "*": t[0][1] * t[2][1]}[t[1]],
        )
    ),
    max_leaves=8,
)


@quick
@given(sums)
def test_bracketed_arithmetic_is_ordinary(case):
    source, value = case
    assert evaluate(parse_expression(source), "".join) == str(value)


def test_deep_nesting_is_refused_and_not_recursed_into():
    assert "nest only" in compile_script(f"if {'(' * 2000}\nend").problems[0].message
    assert compile_script("say " + "%a.b(" * 800).problems == ()


WORDS = ["%actor%", "%self%", "%self.id%", "all", "butler", "hat", "obj", "mob", "north", "flags"]
WORDS += ["20", "22", "11", "2", "-1", "0", "9" * 19, "100", "%arg%", "'armor'", "hitroll", "key"]
lookups = st.tuples(
    st.sampled_from(["actor", "self", "actor.room"]),
    st.sampled_from(sorted(set().union(*FIELDS.values()))),
    st.sampled_from(["", *WORDS]),
).map(lambda parts: "%echo% %{}.{}({})%".format(*parts))
commands = st.tuples(
    st.sampled_from([*KEYWORDS, *[name for name in ACTIONS if name[0] in "md"]]),
    strung(WORDS, " ", 4),
).map(" ".join)


@quick
@given(st.lists(commands | lookups, min_size=8, max_size=20), st.sampled_from([HALL, BUTLER, HAT]))
def test_no_command_or_field_faults_on_any_argument(lines, owner):
    game, _ = play("\n".join(lines), on=owner, typed="<b> %x%")
    game.wait(3)
    assert game.faults == []
    assert game.ann.player.gold >= 0
