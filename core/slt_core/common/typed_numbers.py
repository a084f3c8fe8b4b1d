"""This module reads a number as a person types it, with either decimal mark."""

import math
import re

_COMMA_GROUPS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?")
_POINT_GROUPS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?")


def parse_number(text: str, *, whole: bool = False) -> float:
    """The value of the text, or NaN if it is not a number.

    Where a mark could either group thousands or begin the decimals, it is read as the app itself
    writes numbers: "1,000" is a thousand, and "1.000" is one. If a `whole` number is wanted, both
    are a thousand. Any other comma, as in "0,125" or "1,5", is a decimal mark.
    """
    text = "".join(text.replace("−", "-").split())
    if _COMMA_GROUPS.fullmatch(text):
        text = text.replace(",", "")
    elif _POINT_GROUPS.fullmatch(text) and (whole or "," in text or text.count(".") > 1):
        text = text.replace(".", "")
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan
