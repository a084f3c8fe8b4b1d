"""These tests compare the short cuts for smooth scores with the grids that they stand for."""

import pytest

from slt_core.pipeline import Pipeline
from slt_core.risk import true_risk
from slt_core.risk.smooth_quadrature import Patches
from support import scene_of


@pytest.mark.parametrize("generator", ["moons", "checkerboard", "spirals", "separable"])
@pytest.mark.parametrize(
    "recipe", [{"learner": "lda"}, {"sigma": 0.17}, {"kernel": "polynomial"}], ids=str
)
def test_they_agree_within_a_third_of_the_last_digit_shown(generator, recipe, monkeypatch):
    def risks():
        result = Pipeline(costly=False).run(scene_of(generator=generator, n=500, **recipe))
        return result.true_risk, result.verdicts[-1].truth

    quick = risks()
    monkeypatch.setattr(Patches, "suit", lambda *_: False)
    monkeypatch.setattr(true_risk, "_GENTLE", -1)
    assert quick == pytest.approx(risks(), abs=3e-4)
