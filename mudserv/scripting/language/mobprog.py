"""Rewrites Merc's, ROM's and SMAUG's programs as DG, line for line.

Merc and ROM differ mostly in spelling: `if level($n) > 5` and `mpecho` in one, `if level $n > 5`
and `mob echo` in the other. Either spelling is taken in both. `mudprog` has what SMAUG adds.
"""

import re
from collections.abc import Iterable
from typing import Final

from mudserv.engine.content.terms import Language
from mudserv.game.scripts import ScriptProblem
from mudserv.scripting.language import mudprog
from mudserv.scripting.language.values import MAX_TEXT, completed, first_word, inert, plain

TARGET: Final = "mprog_target"
"""The variable on a program's owner that holds ROM's `$q`."""

_SUBJECTS: Final = {
    "i": "self",
    "n": "actor",
    "t": "victim",
    "r": "bystander",
    "q": TARGET,
    "o": "object",
    "p": "target",
}
_PRONOUNS: Final = {
    "jkl": "self",
    "ems": "actor",
    "EMS": "victim",
    "JKL": "bystander",
    "XYZ": TARGET,
}
_CODES: Final = (
    {code: f"%{name}%" for code, name in _SUBJECTS.items()}
    | {code.upper(): f"%{name}.called%" for code, name in _SUBJECTS.items()}
    | {
        code: f"%{name}.{field}%"
        for codes, name in _PRONOUNS.items()
        for code, field in zip(codes, ("heshe", "himher", "hisher"), strict=True)
    }
    | {"a": "%object.article%", "A": "%target.article%", "$": "$"}
)

# In these, {who} is the subject, {what} the word after it, and {test} a comparison such as `> 5`.
_CHECKS: Final = {
    "rand": "%random.100% <= {what}",
    "mobhere": "%self.room.has_mob({what})%",
    "objhere": "%self.room.has_item({what})%",
    "mobexists": "%exists.mob({what})%",
    "objexists": "%exists.obj({what})%",
    "people": "%self.others(people)% {test}",
    "players": "%self.others(players)% {test}",
    "mobs": "%self.others(mobs)% {test}",
    "clones": "%self.others(clones)% {test}",
    "order": "%self.others(elders)% {test}",
    "hour": "%time.hour% {test}",
    "exists": "%{who}.id%",
    "ispc": "%{who}.is_pc% == 1",
    "isnpc": "%{who}.is_pc% == 0",
    "isgood": "%{who}.leaning% == good",
    "isevil": "%{who}.leaning% == evil",
    "isneutral": "%{who}.leaning% == neutral",
    "isimmort": "%{who}.is_staff%",
    "isfight": "%{who}.fighting%",
    "ischarm": "%{who}.affect(charm)%",
    "ischarmed": "%{who}.affect(charm)%",
    "isfollow": "%{who}.master% && %{who}.master.room% == %{who}.room%",
    "isactive": "%{who}.pos_number% > 4",
    "isdelay": "%{who}.is_delayed%",
    "isvisible": "%{who}.canbeseen%",
    "hastarget": f"%{{who}}.{TARGET}.room% == %self.room%",
    "istarget": f"%{{who}}% && %{{who}}.id% == %{TARGET}.id%",
    "isaffected": "%{who}.affect_bits({what})%",
    "affected": "%{who}.affect({what})%",
    "act": "%{who}.npcflag({what})%",
    "off": "%{who}.npcflag({what})%",
    "imm": "%{who}.immune({what})%",
    "carries": "%{who}.inventory({what})%",
    "wears": "%{who}.wears({what})%",
    "has": "%{who}.has_type({what})%",
    "uses": "%{who}.wears_type({what})%",
    "name": "%{who}.is_named({what})%",
    "pos": "%{who}.pos% == {what}",
    "clan": "%{who}.clan% == {what}",
    "race": "%{who}.race% == {what}",
    "class": "%{who}.is_class({what})%",
    "objtype": "%{who}.is_type({what})%",
    "vnum": "%{who}.vnum% {test}",
    "number": "%{who}.vnum% {test}",
    "hpcnt": "%{who}.hitp_percent% {test}",
    "hitprcnt": "%{who}.hitp_percent% {test}",
    "room": "%{who}.room.vnum% {test}",
    "inroom": "%{who}.room.vnum% {test}",
    "sex": "%{who}.sex_number% {test}",
    "position": "%{who}.pos_number% {test}",
    "level": "%{who}.level% {test}",
    "align": "%{who}.align% {test}",
    "money": "%{who}.gold% {test}",
    "goldamt": "%{who}.gold% {test}",
    "grpsize": "%{who}.others(group)% {test}",
    **{f"objval{index}": f"%{{who}}.val{index}% {{test}}" for index in range(5)},
}
_CHECK = re.compile(
    r"(\w++) *+\(? *+(?:\$(\w))? *+\)? *+(==|!=|<=|>=|!/|[<>/&|=])? *+(.*+)", re.ASCII
)

_SMAUG_CHECKS: Final = _CHECKS | mudprog.CHECKS
_COUNT = re.compile(r"(\w+) *\( *(\w+) *\) *((?:[=!<>]=|[<>]) *[0-9]+)?", re.ASCII)

_COMMANDS: Final = {
    "asound": "masound",
    "gecho": "mgecho",
    "zecho": "mzoneecho %self.room.vnum%",
    "echo": "mecho",
    "echoat": "msend",
    "echoaround": "mechoaround",
    "kill": "mkill",
    "assist": "mdo assist",
    "flee": "mflee",
    "junk": "mjunk",
    "remove": "mremove",
    "mload": "mload mob",
    "oload": "moload",
    "purge": "mpurge",
    "goto": "mgoto",
    "transfer": "mtransfer",
    "gtransfer": "mgtransfer",
    "otransfer": "mmove",
    "force": "mforce",
    "gforce": "mgforce",
    "vforce": "mvforce",
    "cast": "dg_cast",
    "damage": "mharm",
    "remember": "mtarget",
    "forget": "mtarget",
    "delay": "mdelay",
    "cancel": "mdelay",
    "call": "mcall",
}
_OWNERS: Final = ("mob", "obj", "room")
"""ROM puts one before each script command."""
_SCRIPT_COMMAND = re.compile(r"(?i)mp|mob ")
_TAKING_TEXT: Final = ("asound", "gecho", "zecho", "echo", "cast")
_QUOTED = re.compile(r"""(['"])([^'"]++)\1""")


def translate(
    lines: Iterable[tuple[int, str]], language: Language, problems: list[ScriptProblem]
) -> list[tuple[int, str]]:
    done: list[tuple[int, str]] = []
    smaug = language == Language.SMAUG_MUDPROG
    for at, line in lines:
        word, rest = first_word(line)
        word = word.lower()
        try:
            if word in ("or", "and"):
                _extend_condition(done, word, _condition(rest, smaug))
            elif not word.startswith("*"):
                done.append((at, _statement(word, rest, line, smaug)))
        except ValueError as error:
            problems.append(ScriptProblem(at, str(error)))
            if word == "if":
                done.append((at, "if 0"))
    if any("%bystander" in line for _, line in done):
        done.insert(0, (done[0][0], "set bystander %random.pc%"))
    if done and language == Language.ROM_MOBPROG:
        # ROM's programs remember the first actor that they meet, unless told otherwise.
        adopt = (f"if !%{TARGET}.id% && %actor%", "mtarget %actor%", "end")
        done[:0] = [(done[0][0], line) for line in adopt]
    return done


def _statement(word: str, rest: str, line: str, smaug: bool) -> str:
    if word == "if":
        return f"if {_condition(rest, smaug)}"
    control = {"else": "else", "endif": "end", "break": "halt", "end": "halt"}
    return control.get(word) or _command(line, smaug)


def _extend_condition(done: list[tuple[int, str]], word: str, condition: str) -> None:
    """They bind from left to right, with no precedence."""
    if not done or not done[-1][1].startswith("if "):
        raise ValueError(f"{word} has no if")
    at, earlier = done[-1]
    if len(earlier) > MAX_TEXT:
        raise ValueError(f"a condition may have {MAX_TEXT:,} characters")
    done[-1] = (at, f"if ({earlier[3:]}) {'||' if word == 'or' else '&&'} ({condition})")


def _condition(source: str, smaug: bool) -> str:
    text, checks = " ".join(plain(source).split()), _SMAUG_CHECKS if smaug else _CHECKS
    if smaug and (count := _COUNT.fullmatch(text)) and count[1].lower() in mudprog.COUNTS:
        counted = f"{mudprog.COUNTS[count[1].lower()]} {inert(count[2])}"
        return f"%self.count_near({counted})% {count[3] or '>= 1'}"
    found = _CHECK.fullmatch(text)
    if found is None or found[1].lower() not in checks:
        raise ValueError(f"there is no check called {plain(first_word(source)[0])!r}")
    name, code, sign, value = found.groups(default="")
    form = checks[name.lower()]
    if "{who}" in form and code.lower() not in _SUBJECTS:
        raise ValueError(f"{name} needs a subject, such as $n")
    if "{test}" in form and sign in ("", "&", "|", "/", "!/"):
        raise ValueError(f"{name} needs a comparison, such as > 5")
    what = inert(value.rstrip(" )").strip("'\""))
    test = f"{'==' if sign == '=' else sign} {what}"
    condition = form.format(who=_SUBJECTS.get(code.lower()), what=what, test=test)
    if "{test}" not in form:
        return f"!({condition})" if sign in ("!=", "!/") else condition
    return f"%{_SUBJECTS[code.lower()]}.id% && {condition}" if "{who}" in form else condition


def _command(line: str, smaug: bool) -> str:
    """An ordinary command goes through `mdo`, since it may be spelled like a word of DG's."""
    before = ""
    while True:
        line = mudprog.respelled(line) if smaug else line
        word, rest = first_word(line)
        if word.lower() in _OWNERS:
            word, rest = first_word(rest)
        elif not word.lower().startswith("mp"):
            return f"{before}{'mact' if smaug else 'mdo'} {_substituted(line)}"
        start = word.lower().removeprefix("mp")
        name = "at" if start == "at" else completed(start, _COMMANDS)
        rest = rest if name in _TAKING_TEXT else _with_names_joined(rest)
        target, line = first_word(rest)
        if name != "at" and not (name == "force" and _SCRIPT_COMMAND.match(line)):
            break
        before += f"{'mat' if name == 'at' else 'mas'} {_substituted(target)} "
    if smaug and (own := mudprog.command(word.lower(), _substituted(rest))):
        return before + own
    if not name:
        raise ValueError(f"there is no mob command called {plain(word)!r}")
    return f"{before}{_COMMANDS[name]} {_substituted(rest)}"


def _with_names_joined(text: str) -> str:
    """A first argument in quotes becomes one word, with spaces at which no line is split."""
    found = _QUOTED.match(text)
    return "\N{NO-BREAK SPACE}".join(found[2].split()) + text[found.end() :] if found else text


def _substituted(text: str) -> str:
    return re.sub(r"\$(.)", lambda code: _CODES.get(code[1], code[0]), text.replace("%", "%%"))
