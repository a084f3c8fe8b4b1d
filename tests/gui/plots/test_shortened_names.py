"""Names that are cut to fit stay different from each other."""

import pytest

from slt_core.figure import shortened

NORTH = "Northern population measured in early"


@pytest.mark.parametrize("longest", [3, 4, 7, 12, 25])
@pytest.mark.parametrize(
    "names",
    [
        [f"{NORTH} spring", f"{NORTH} summer", "Southern population"],
        ["x" * 40 + "a" + "y" * 40, "x" * 40 + "b" + "y" * 40, "x" * 40],
        [f"{NORTH} {a} and then a long way {b}" for a in "ab" for b in "cd"],
    ],
)
def test_cut_names_fit_and_differ(names, longest):
    cuts = shortened(names, lambda text: len(text) <= longest)
    assert len(set(cuts)) == len(names) and max(map(len, cuts)) <= longest


def test_the_words_that_differ_are_kept():
    cuts = shortened([f"{NORTH} spring", f"{NORTH} summer", "East"], lambda text: len(text) <= 25)
    assert cuts == ["Northern…spring", "Northern…summer", "East"]
