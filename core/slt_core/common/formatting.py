"""Numbers as they are written for people."""

import math
import re


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def format_number(value: float, digits: int = 3) -> str:
    """Whole numbers in full, others to `digits` significant digits, with a true minus sign."""
    if abs(value) < 1e7 and (value == round(value) or abs(value) >= 10**digits):
        text = f"{round(value):,}"
    else:
        text = f"{value:.{digits}g}"
    return text.replace("-", "−")


def risk_text(value: float | None) -> str:
    return "–" if value is None else f"{value:.3f}"


def bound_text(value: float) -> str:
    """Rounded up, since a bound that is rounded down need not hold."""
    return "vacuous" if value >= 1 else f"{math.ceil(value * 1000 - 1e-9) / 1000:.3f}"


def short_numbers(text: str) -> str:
    """pydantic writes a limit such as 1e-300 with all its zeros."""
    return re.sub(r"0\.0{6,}\d+|\d{13,}", lambda found: f"{float(found[0]):g}", text)
