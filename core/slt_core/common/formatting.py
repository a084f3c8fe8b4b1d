"""This module writes numbers as text for people to read."""

import math
import re
from collections.abc import Sequence


def counted(count: int, noun: str, plural: str | None = None) -> str:
    if not plural:
        plural = noun + "s"
    return f"{count:,} {noun if count == 1 else plural}"


def capitalised(title: str) -> str:
    """Begin a title with a capital, unless it begins with a symbol such as k, ψ or ln."""
    return title[0].upper() + title[1:] if re.match(r"(?!ln\b)[a-z]{2}", title) else title


def format_number(value: float, digits: int = 3) -> str:
    """Write a whole number in full and others to `digits` digits, with a true minus sign."""
    if abs(value) < 1e7 and (value == round(value) or abs(value) >= 10**digits):
        text = f"{round(value):,}"
    else:
        text = f"{value:.{digits}g}"
    return text.replace("-", "−")


def risk_text(value: float | None) -> str:
    return "–" if value is None else f"{value:.3f}"


def bound_text(value: float) -> str:
    """Write a bound rounded up, since a bound that is rounded down need not hold."""
    return "vacuous" if value >= 1 else risk_text(_thousandths_above(value) / 1000)


def parts_texts(parts: Sequence[float]) -> list[str]:
    """Write the parts of a bound so that they add up to it as it is written, which is rounded up.

    The first part, the measured error, is written as it is elsewhere. The largest of the others
    takes up the difference.
    """
    if not sum(parts) < 1:  # a vacuous bound is not rounded up, and may be infinite
        return list(map(risk_text, parts))
    thousandths = [round(1000 * float(risk_text(part))) for part in parts]
    largest = max(range(1, len(parts)), key=parts.__getitem__)
    thousandths[largest] += _thousandths_above(sum(parts)) - sum(thousandths)
    return [risk_text(max(each, 0) / 1000) for each in thousandths]


def _thousandths_above(value: float) -> int:
    return math.ceil(value * 1000 - 1e-9)


def short_numbers(text: str) -> str:
    """Shorten the numbers in a message of pydantic's, which writes 1e-300 with all its zeros."""
    return re.sub(r"0\.0{6,}\d+|\d{13,}", lambda found: f"{float(found[0]):g}", text)
