"""A live number inside a formula shows its value."""

import pytest

from slt_core.lessons.text import TextFormula, escape_faulty_markup, parse_text


def shown(source):
    return " ".join(parse_text(source).plain({"n": "200", "delta": "0.05"}.get).split())


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("$n = {{n}}$", "n = 200"),
        ("${{ n }}$ points", "200 points"),
        ("$n={{n}},\\ \\delta\\leq{{delta}}$", "n= 200 ,\\ \\delta\\leq 0.05"),
        ("So $$\\hat{R} < {{delta}}$$ holds", "So \\hat{R} < 0.05 holds"),
        ("$n \\in \\{1, {{n}}\\}$", "n \\in \\{1, 200 \\}"),
    ],
)
def test_the_value_takes_the_place_of_the_name(source, expected):
    assert shown(source.replace("$$ ", "$$\n").replace(" $$", "\n$$")) == expected
    assert escape_faulty_markup(source) == (source, "")


def test_the_number_is_measured_and_the_rest_is_typeset():
    assert parse_text("$n = {{n}}$").holes == (TextFormula("n =", False), "n")


def test_other_double_braces_stay_latex():
    assert parse_text("$x^{{2}}$").holes == (TextFormula("x^{{2}}", False),)
    assert escape_faulty_markup("$x^{{2}}$")[1] == ""


@pytest.mark.parametrize(
    "latex", ["\\frac{1}{ {{n}} }", "\\frac{{n}}{2}", "2^{{n}}", "\\left( {{n}} \\right)"]
)
def test_an_enclosed_number_still_opens_and_the_writer_is_told(latex):
    assert parse_text(f"${latex}$").holes == (TextFormula(latex, False),)
    kept, fault = escape_faulty_markup(f"${latex}$ and $n = {{{{n}}}}$")
    assert "live number" in fault
    assert shown(kept) == f"${latex}$ and n = 200"
    assert escape_faulty_markup(kept) == (kept, "")
