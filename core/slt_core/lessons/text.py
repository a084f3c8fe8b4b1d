"""Lesson text: Markdown with $formulas$ and {{live numbers}}, and with no HTML, image or link."""

import functools
import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from slt_core.errors import InputError
from slt_core.lessons.quantities import check_name

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_LONGEST_FORMULA = 400
_MACROS = re.compile(r"\\(def|let|(re)?new(command|environment)|DeclareMathOperator)(?![a-zA-Z])")
_SPECIAL = re.compile(
    r"\$\$(?P<display>[^$]+)\$\$|\$(?P<inline>[^$\s](?:[^$]*[^$\s])?)\$(?!\d)"
    r"|\{\{\s*(?P<number>[^{}\s]+)\s*\}\}"
)
_HOLE = "\0"  # the parser replaces any that the text has


@dataclass(frozen=True)
class Formula:
    latex: str
    display: bool
    """It has a line of its own."""


@dataclass(frozen=True)
class Text:
    pieces: tuple[str, ...]
    """Safe HTML, before, between and after the holes."""
    holes: tuple[Formula | str, ...]
    """A string is the name of a quantity."""

    @property
    def names(self) -> list[str]:
        return [hole for hole in self.holes if isinstance(hole, str)]

    @property
    def formulas(self) -> list[Formula]:
        return [hole for hole in self.holes if isinstance(hole, Formula)]

    def html(self, formula: Callable[[Formula], str], number: Callable[[str], str]) -> str:
        filled = [number(hole) if isinstance(hole, str) else formula(hole) for hole in self.holes]
        return "".join(a + b for a, b in zip(self.pieces, [*filled, ""], strict=True))

    def plain(self, number: Callable[[str], str]) -> str:
        marked_up = self.html(lambda f: html.escape(f.latex), lambda n: html.escape(number(n)))
        return html.unescape(re.sub(r"<[^>]*>", "", marked_up)).strip()


def _special(state: "StateInline", silent: bool) -> bool:
    found = _SPECIAL.match(state.src, state.pos, state.posMax)
    if not found or not found.lastgroup:
        return False
    if not silent:
        token = state.push("hole", "", 0)
        token.info, token.content = found.lastgroup, found[found.lastgroup].strip()
    state.pos = found.end()
    return True


def _check_hole(kind: str | None, content: str) -> None:
    if kind == "number":
        check_name(content)
    elif len(content) > _LONGEST_FORMULA:
        raise InputError(f"a formula has more than {_LONGEST_FORMULA} characters")
    elif _MACROS.search(content):  # a few lines of them can expand without end
        raise InputError("a formula cannot define commands")


def _render_hole(_renderer: Any, tokens: Any, index: int, _options: Any, found: Any) -> str:
    kind, content = tokens[index].info, tokens[index].content
    _check_hole(kind, content)
    found["holes"].append(content if kind == "number" else Formula(content, kind == "display"))
    return _HOLE


@functools.cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # not needed until a lesson opens

    parser = MarkdownIt("zero").enable(["list", "newline", "escape", "backticks", "emphasis"])
    parser.inline.ruler.before("escape", "hole", _special)
    parser.add_render_rule("hole", _render_hole)
    return parser


@functools.lru_cache(maxsize=512)
def parse_text(source: str) -> Text:
    found: dict[str, list[Formula | str]] = {"holes": []}
    pieces = _parser().render(source, found).split(_HOLE)
    return Text(tuple(pieces), tuple(found["holes"]))


def mended(source: str) -> tuple[str, str]:
    """With each faulty formula or live number escaped into plain text, and the first fault."""

    def escaped(found: re.Match[str]) -> str:
        try:
            _check_hole(found.lastgroup, found[found.lastindex or 0].strip())
        except InputError:
            return re.sub(r"\$|\{(?=\{)", r"\\\g<0>", found[0])
        return found[0]

    try:
        parse_text(source)
    except InputError as error:
        return _SPECIAL.sub(escaped, source), str(error)
    return source, ""
