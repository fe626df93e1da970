"""Fills `twisted.web.template` files with a page's facts.

Templates hold no code, so that an operator can replace one. `<t:slot name="x"/>` is a fact, and
`t:render` takes `each:x`, `if:x` or `unless:x`. Twisted escapes whatever goes into the page.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, Final
from urllib.parse import quote
from xml.sax import SAXParseException

from twisted.web.template import Tag, XMLString, slot, tags

from mudserv.engine.text import ROLES, Layout, Line, Span
from mudserv.engine.text.style import BOLD, DEFAULT, ITALIC, TRUE_COLOR, UNDERLINE

BUNDLED: Final = Path(__file__).parent / "templates"

_DIRECTIVES: Final = ("each", "if", "unless")
_LINKS: Final = ("href", "src", "action")
_EMPHASES: Final = {"bold": BOLD, "italic": ITALIC, "underline": UNDERLINE}


class TemplateError(ValueError):
    """Its text names the file."""


class PageTemplate:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._nodes = XMLString(path.read_bytes()).load()
        except OSError as error:
            raise TemplateError(f"{path}: {error.strerror}") from None
        except SAXParseException as error:
            where = f"{path}:{error.getLineNumber()}"
            raise TemplateError(f"{where}: {error.getMessage()} (a template is XML)") from None
        except KeyError:
            raise TemplateError(f"{path}: a t:slot or t:attr has no name") from None
        self._check(self._nodes)

    def _check(self, nodes: Iterable[Any]) -> None:
        for node in nodes:
            if isinstance(node, Tag):
                if node.render and node.render.partition(":")[0] not in _DIRECTIVES:
                    raise TemplateError(
                        f"{self._path}:{node.lineNumber}: "
                        f"t:render takes each:NAME, if:NAME or unless:NAME, not {node.render!r}"
                    )
                self._check(node.children)

    def fill(self, facts: Mapping[str, Any], root: str) -> Any:
        """`root` leads from the page to the top of the site, which may be under a path prefix."""
        return self._fill(self._nodes, facts, root)

    def _fill(self, node: Any, facts: Mapping[str, Any], root: str, *, in_url: bool = False) -> Any:
        if isinstance(node, list):
            return [
                each if isinstance(each, str) else self._fill(each, facts, root, in_url=in_url)
                for each in node
            ]
        if isinstance(node, slot):
            if node.name not in facts:
                raise TemplateError(
                    f"{self._path}:{node.lineNumber}: "
                    f"there is no fact {node.name!r} here, only {', '.join(sorted(facts))}"
                )
            value = facts[node.name]
            return quote(str(value), safe="") if in_url else _shown(value, root)
        if not isinstance(node, Tag):
            return node
        if in_url:
            return "".join(self._fill(node.children, facts, root, in_url=True))
        return [self._tag(node, scope, root) for scope in _scopes(node.render, facts)]

    def _tag(self, tag: Tag, facts: Mapping[str, Any], root: str) -> Tag:
        attributes = {}
        for name, source in tag.attributes.items():
            value = self._fill(source, facts, root, in_url=name in _LINKS)
            if name in _LINKS and value.startswith("/") and not value.startswith("//"):
                value = root + value[1:]
            attributes[name] = value
        return Tag(tag.tagName, attributes, _joined(self._fill(tag.children, facts, root), []))


def _joined(nodes: list[Any], flat: list[Any]) -> list[Any]:
    """The same content in the fewest nodes, since Twisted writes each by a coroutine of its own."""
    for node in nodes:
        if isinstance(node, list):
            _joined(node, flat)
        elif isinstance(node, Tag) and not node.tagName:
            _joined(node.children, flat)
        elif isinstance(node, str) and flat and isinstance(flat[-1], str):
            flat[-1] += node
        else:
            flat.append(node)
    return flat


def _scopes(render: str | None, facts: Any) -> list[Mapping[str, Any]]:
    """The facts for each time that a tag is shown. An inner mapping's hide the outer ones."""
    if render is None:
        return [facts]
    directive, _, name = render.partition(":")
    value = facts.get(name)
    if directive == "unless":
        return [] if value else [facts]
    values = (value if directive == "each" else [value]) if value else ()
    return [{**facts, **each} if isinstance(each, dict) else facts for each in values]


def _shown(value: object, root: str) -> Any:
    if isinstance(value, list | tuple):
        lines = [each for each in value if isinstance(each, Line)]
        return list(_prose(lines, root)) if lines else [_shown(each, root) for each in value]
    if isinstance(value, Line):
        return [_span(span, root) for span in value.spans]
    return value if isinstance(value, Tag) else "" if value is None else str(value)


def _prose(lines: Sequence[Line], root: str) -> Iterator[Tag]:
    for layout, group in groupby(lines, key=lambda line: line.layout):
        rows = [tags.p(_shown(line, root)) for line in group]
        if layout == Layout.PROSE:
            yield from rows
        elif layout == Layout.ART:
            yield tags.div(rows, class_="rows", role="img", **{"aria-label": "Art"}, tabindex="0")
        else:
            yield tags.div(rows, class_="rows", tabindex="0")  # A keyboard must be able to scroll.


def _span(span: Span, root: str) -> Any:
    """Colors are classes, since the page's policy forbids inline styles."""
    text, style = span
    if style == ROLES["command"] and text.startswith("help ") and " search" not in text:
        return tags.a(text, href=f"{root}help?q={quote(text.removeprefix('help '), safe='')}")
    classes = [name for name, bit in _EMPHASES.items() if style.emphasis & bit]
    classes += [f"c{style.color}"] if DEFAULT < style.color < TRUE_COLOR else []
    return tags.span(text, class_=" ".join(classes)) if classes else text
