"""`slt_core.fit` on arrays as people have them."""

import numpy as np
import pytest

import slt_core
from support import sample

XY, LABELS = sample(n=40)


@pytest.mark.parametrize(
    ("learner", "settings", "xy", "advice"),
    [
        ("ridge", {}, XY * 1e-8, "rescale them"),
        ("logistic", {}, XY * 1e-8, "rescale them"),
        ("svm", {"kernel": "linear"}, XY * 1e-8 + 1, "rescale them"),
        ("kernel_ridge", {"kernel": "polynomial"}, XY * 1e-8, "rescale them"),
        ("kernel_ridge", {"kernel": "linear"}, XY + 1e4, "centre them"),
        ("svm", {"kernel": "negative_binomial"}, XY * 1e3 + 1.7e9, "centre them"),
    ],
)
def test_units_that_flatten_the_fit_get_a_notice(learner, settings, xy, advice):
    assert advice in " ".join(slt_core.fit(learner, xy, LABELS, **settings).notices)
    assert slt_core.fit(learner, XY, LABELS, **settings).notices == ()


def test_units_that_do_no_harm_get_none():
    assert slt_core.fit("ridge", XY * 1e-8, LABELS, lam=0).notices == ()
    assert slt_core.fit("svm", XY + 1.7e9, LABELS, kernel="linear").notices == ()


def test_a_gap_becomes_neither_a_class_nor_a_coordinate():
    with pytest.raises(slt_core.InputError, match="missing"):
        slt_core.fit("lda", XY[:3], ["a", np.nan, "b"])
    times = np.array([[0, 0], [1, 1], ["NaT", 2]], "datetime64[s]")
    with pytest.raises(slt_core.InputError, match="point 3"):
        slt_core.fit("lda", times, [0, 1, 1])
