"""These functions word an objection, which says why a bound's value is no guarantee."""

from collections.abc import Iterable


def objection(cause: str, bounds: str = "") -> str:
    """Returns the objection with this cause. If it concerns only some `bounds`, it names them."""
    return f"No guarantee from {bounds}: {cause}" if bounds else f"No guarantee: {cause}"


def cause_of(text: str) -> str:
    """Returns the cause from which `objection` made this text about a single verdict."""
    return text.removeprefix(objection(""))


def about_brackets(objections: Iterable[str]) -> list[str]:
    """Words the objections for a list of values in which those that they concern are bracketed."""
    return [f"Values in parentheses are no guarantee: {cause_of(text)}" for text in objections]
