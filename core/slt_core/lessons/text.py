"""This module parses a lesson's text, which is Markdown with $formulas$ and {{live numbers}}.

It allows no HTML, image or link.
"""

import contextlib
import functools
import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from slt_core.common.errors import InputError
from slt_core.lessons.quantities import check_name

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_LONGEST_FORMULA = 400
_MACROS = re.compile(r"\\(def|let|(re)?new(command|environment)|DeclareMathOperator)(?![a-zA-Z])")
_NUMBER = re.compile(r"\{\{\s*(?P<number>[^{}\s]+)\s*\}\}")
_SPECIAL = re.compile(
    r"\$\$(?P<display>[^$]+)\$\$|\$(?P<inline>[^$\s](?:[^$]*[^$\s])?)\$(?!\d)"
    f"|{_NUMBER.pattern}"
)
_ESCAPED = re.compile(r"\\[\\{}]")
_OPENING = re.compile(r"\{|\\(left|begin)(?![a-zA-Z])")
_CLOSING = re.compile(r"\}|\\(right|end)(?![a-zA-Z])")
_WANTS_ARGUMENT = re.compile(
    r"([_^]|\\([dt]?frac|binom|sqrt|hat|bar|tilde|vec|overline|text\w*|math\w+))\s*$|\}$"
)
_ENCLOSED = "a live number cannot be inside a fraction, root, power or group of a formula"
_THIN_SPACE = '<span style="font-size: 4px"> </span>'  # a formula has margins of its own
_HOLE = "\0"  # the parser replaces any that the text has


@dataclass(frozen=True)
class TextFormula:
    """This is one formula in a lesson's text."""

    latex: str
    display: bool
    """It has a line of its own."""


@dataclass(frozen=True)
class Text:
    """A text is parsed into pieces of HTML, with *holes* between them for formulas and numbers."""

    pieces: tuple[str, ...]
    """Safe HTML, before, between and after the holes."""
    holes: tuple[TextFormula | str, ...]
    """A string is the name of a quantity."""

    @property
    def names(self) -> list[str]:
        return [hole for hole in self.holes if isinstance(hole, str)]

    @property
    def formulas(self) -> list[TextFormula]:
        return [hole for hole in self.holes if isinstance(hole, TextFormula)]

    def html(self, formula: Callable[[TextFormula], str], number: Callable[[str], str]) -> str:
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


def _numbers_in(latex: str) -> list[re.Match[str]]:
    """Finds a formula's live numbers. Other double braces, as in x^{{2}}, are LaTeX."""
    numbers = []
    for found in _NUMBER.finditer(latex):
        with contextlib.suppress(InputError):
            check_name(found["number"])
            numbers.append(found)
    return numbers


def _stands_free(number: re.Match[str]) -> bool:
    """Whether the formula can be cut at this live number into two that are each whole."""
    before = _ESCAPED.sub(" ", number.string[: number.start()])
    enclosed = len(_OPENING.findall(before)) > len(_CLOSING.findall(before))
    return not enclosed and not _WANTS_ARGUMENT.search(before)


def _render_hole(_renderer: Any, tokens: Any, index: int, _options: Any, found: Any) -> str:
    kind, content = tokens[index].info, tokens[index].content
    _check_hole(kind, content)
    if kind == "number":
        found["holes"].append(content)
        return _HOLE
    numbers = [number for number in _numbers_in(content) if _stands_free(number)]
    if not numbers:
        found["holes"].append(TextFormula(content, kind == "display"))
        return _HOLE
    # Typesetting is too slow to repeat during a drag, so the numbers go between fixed formulas.
    parts: list[TextFormula | str] = []
    start = 0
    for number in numbers:
        parts += [TextFormula(content[start : number.start()].strip(), False), number["number"]]
        start = number.end()
    parts.append(TextFormula(content[start:].strip(), False))
    parts = [part for part in parts if isinstance(part, str) or part.latex]
    found["holes"] += parts
    line = _THIN_SPACE.join(_HOLE * len(parts))
    return f'</p><p align="center">{line}</p><p>' if kind == "display" else line


@functools.cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # not needed until a lesson opens

    parser = MarkdownIt("zero").enable(["list", "newline", "escape", "backticks", "emphasis"])
    parser.inline.ruler.before("escape", "hole", _special)
    parser.add_render_rule("hole", _render_hole)
    return parser


@functools.lru_cache(maxsize=512)
def parse_text(source: str) -> Text:
    found: dict[str, list[TextFormula | str]] = {"holes": []}
    pieces = _parser().render(source, found).split(_HOLE)
    return Text(tuple(pieces), tuple(found["holes"]))


def escape_faulty_markup(source: str) -> tuple[str, str]:
    """Escape each faulty formula or live number. Return that text, and the first fault."""

    def escaped(found: re.Match[str]) -> str:
        kind, content = found.lastgroup, found[found.lastindex or 0].strip()
        try:
            _check_hole(kind, content)
            if not all(map(_stands_free, _numbers_in(content))):
                raise InputError(_ENCLOSED)
        except InputError:
            return re.sub(r"\$|\{(?=\{)", r"\\\g<0>", found[0])
        return found[0]

    try:
        formulas = parse_text(source).formulas
    except InputError as error:
        return _SPECIAL.sub(escaped, source), str(error)
    # Lessons that were saved with such a formula still open, so `parse_text` lets it pass.
    if any(_numbers_in(formula.latex) for formula in formulas):
        return _SPECIAL.sub(escaped, source), _ENCLOSED
    return source, ""
