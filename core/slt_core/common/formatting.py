"""This module writes numbers as text for people to read."""

import math
import re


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
    return "vacuous" if value >= 1 else f"{math.ceil(value * 1000 - 1e-9) / 1000:.3f}"


def short_numbers(text: str) -> str:
    """Shorten the numbers in a message of pydantic's, which writes 1e-300 with all its zeros."""
    return re.sub(r"0\.0{6,}\d+|\d{13,}", lambda found: f"{float(found[0]):g}", text)
