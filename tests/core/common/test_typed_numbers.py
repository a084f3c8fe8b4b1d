"""Numbers are read as people type them, with either decimal mark."""

import math

import pytest

from slt_core.common.formatting import format_number
from slt_core.common.typed_numbers import parse_number
from slt_core.lessons.goals import Check


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, 1000) for text in ("1,000", "1 000", "1e3", "1,000.0", "1.000,0", "1000,000")],
        *[(text, 10**6) for text in ("1,000,000", "1.000.000", "10,00,000")],
        ("0,125", 0.125),
        (",125", 0.125),
        ("−1,5", -1.5),
        ("1,25e-3", 0.00125),
        ("1.125", 1.125),
    ],
)
def test_a_comma_groups_thousands_or_else_marks_the_decimals(text, value):
    assert parse_number(text) == value


def test_a_point_groups_the_thousands_of_a_whole_number():
    assert [parse_number(text, whole=True) for text in ("2.000", "2,000", "2.0")] == [2000, 2000, 2]


@pytest.mark.parametrize("text", ["", "wide", "1,2,3", "1,00.5", "1.2.3"])
def test_anything_else_is_no_number(text):
    assert math.isnan(parse_number(text))


@pytest.mark.parametrize("value", [-12_000, 0.00125, 1.25, 1000, 2_500_000])
def test_what_the_app_shows_can_be_typed_back(value):
    assert (
        parse_number(format_number(value))
        == Check.parse(f"n < {format_number(value)}").other
        == value
    )
