"""This module finds the sentences of a step's text, so that the curtain can hide one of them."""

import functools
import re
from collections.abc import Iterator

from slt_core.curtain.hidden import Hidden
from slt_core.curtain.outcomes import sentence_title
from slt_core.lessons.text import Text, TextFormula

_Token = tuple[str, TextFormula | str | None]
"""A token is a tag, a word, some space or a hole. Only a hole has a second item."""

_TOKEN = re.compile(r"<[^>]*>|\s+|[^<\s]+")
_END_OF_SENTENCE = re.compile(r"[.?!][)”’]*$")
_END_OF_BLOCK = ("</p>", "</li>")


def parts_of_text(text: Text) -> dict[str, str]:
    """Returns the names of the text's sentences, with their titles."""
    words: dict[str, str] = {}
    for part, (markup, hole) in _tokens_by_sentence(text):
        words[part] = words.get(part, "") + (markup if hole is None else "…")
    plain = {part: Text((markup,), ()).plain(str) for part, markup in words.items() if part}
    return {part: sentence_title(" ".join(each.split())) for part, each in plain.items()}


def visible_text(text: Text, hidden: Hidden) -> Text:
    """Returns the text with each hidden sentence replaced by a hole that has its name."""
    return _without(text, frozenset(p for p in hidden.covered if p.startswith("sentence.")))


@functools.lru_cache(maxsize=16)
def _without(text: Text, sentences: frozenset[str]) -> Text:
    if not sentences:
        return text
    pieces = [""]
    holes: list[TextFormula | str] = []
    for part, (markup, hole) in _tokens_by_sentence(text):
        if part in sentences and not markup.startswith("<"):  # tags stay, so that they still pair
            markup, hole = "", None if part in holes else part
        pieces[-1] += markup
        if hole is not None:
            holes.append(hole)
            pieces.append("")
    return Text(tuple(pieces), tuple(holes))


def _tokens(text: Text) -> Iterator[_Token]:
    for piece, hole in zip(text.pieces, (*text.holes, None), strict=True):
        for markup in _TOKEN.findall(piece):
            yield markup, None
        if hole is not None:
            yield "", hole


def _tokens_by_sentence(text: Text) -> Iterator[tuple[str, _Token]]:
    """Pairs each token with the name of its sentence, which is empty between sentences."""
    count, ended, new_block = 0, True, True
    for token in _tokens(text):
        markup = token[0]
        if markup.startswith("<") or markup.isspace():
            if markup in _END_OF_BLOCK:
                ended = new_block = True
            yield "" if ended else f"sentence.{count}", token
            continue
        if new_block or (ended and not markup[:1].islower()):  # "i.i.d. sample" goes on
            count += 1
        ended, new_block = bool(_END_OF_SENTENCE.search(markup)), False
        yield f"sentence.{count}", token
