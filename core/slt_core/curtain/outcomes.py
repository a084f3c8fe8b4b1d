"""These functions take the hidden numbers and sentences out of what a lab shows."""

import re
from collections.abc import Iterable
from dataclasses import replace

from slt_core.curtain import parts
from slt_core.curtain.hidden import NOTHING_HIDDEN, Hidden, RevealStage
from slt_core.labs.base import Number, Outcome

_BETWEEN_SENTENCES = re.compile(r"(?<=[.?!])\s+(?![a-z])")
_CURTAIN_IS_DRAWN = "The theorem and the explanation are behind the curtain. T lifts it."
_QUOTES_A_COVERED_TILE = "The explanation comes back when every tile is uncovered."
_IN_PLACE_OF_A_READING = (_CURTAIN_IS_DRAWN, _QUOTES_A_COVERED_TILE)
_QUOTED_LENGTH = 40


def sentence_title(sentence: str) -> str:
    cut = sentence if len(sentence) <= _QUOTED_LENGTH else sentence[:_QUOTED_LENGTH].rstrip() + "…"
    return f"the sentence “{cut}”"


def tile_part(number: Number, hidden: Hidden = NOTHING_HIDDEN) -> str:
    """Returns the part that a click on the number's tile covers or uncovers."""
    whole = parts.tile(number.key)
    return whole if hidden.hides(whole) else f"lab.{number.key}"


def first_covered_sentence(hidden: Hidden) -> str:
    """Returns the part that a click on the reading uncovers, or else ""."""
    return min((part for part in hidden.covered if part.startswith(parts.READING)), default="")


def parts_of_findings(numbers: Iterable[Number], reading: str) -> dict[str, str]:
    """Returns the tiles and sentences of a lab's view that can be covered, with their titles."""
    found = {tile_part(each): f"the tile “{each.label}”" for each in numbers if each.label}
    sentences = {} if reading in _IN_PLACE_OF_A_READING else _sentences(reading)
    return found | {part: sentence_title(sentence) for part, sentence in sentences.items()}


def visible_findings(outcome: Outcome, hidden: Hidden) -> Outcome:
    """Returns the outcome with a question mark for each hidden number and sentence."""
    if not hidden:
        return outcome
    numbers = tuple(_visible_number(each, hidden) for each in outcome.numbers)
    return replace(outcome, numbers=numbers, reading=_visible_reading(outcome.reading, hidden))


def _visible_number(number: Number, hidden: Hidden) -> Number:
    if number.label and hidden.hides(parts.tile(number.key)):
        return replace(number, value=None, text="?", label="hidden")
    return replace(number, value=None, text="?") if hidden.hides(tile_part(number)) else number


def _visible_reading(reading: str, hidden: Hidden) -> str:
    if hidden.stage < RevealStage.TRUTH:
        return _CURTAIN_IS_DRAWN
    if parts.READING in hidden.covered:
        return "?"
    if hidden.hides(parts.READING):
        return _QUOTES_A_COVERED_TILE
    sentences = _sentences(reading).items()
    return " ".join("?" if hidden.hides(part) else sentence for part, sentence in sentences)


def _sentences(reading: str) -> dict[str, str]:
    found = filter(None, _BETWEEN_SENTENCES.split(reading))
    return {f"{parts.READING}.{number}": each for number, each in enumerate(found, 1)}
