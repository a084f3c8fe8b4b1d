"""This lab shows how the noise near the boundary sets the rate at which ERM learns.

ERM, or empirical risk minimisation, picks the rule with the fewest training errors.
"""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

import numpy as np

from slt_core.generators.tsybakov import Tsybakov
from slt_core.labs.base import Changes, Context, Lab, Outcome, view_setting
from slt_core.labs.inputs import breaking_switch, delta_setting
from slt_core.labs.noise_rates import finite, rates, text, variance
from slt_core.labs.noise_rates.shared import KNOB_PLACE
from slt_core.spec import number
from slt_core.theory.noise_rates.condition import LabelNoise

_VIEWS = {"rates": text.RATES, "variance": text.VARIANCE, "finite": text.FINITE}


class NoiseRatesLab(Lab):
    """This lab learns rules x > θ on a line, under Tsybakov's noise condition.

    The condition limits how often η(x) = P(Y = +1 | x) is near ½.
    """

    name = "noise_rates"
    title = "Noise and rates"
    synonyms = ("fast rates",)
    question = "When does learning go faster than 1/√n?"
    views = _VIEWS
    as_in_version_1: ClassVar[Mapping[str, Any]] = {"n": 4096}

    view: str = view_setting(_VIEWS)
    alpha: float = number(0.7, "Exponent α", "1 is Massart's condition: η jumps over ½.", (0.2, 1))
    h: float = number(0.8, "Strength h", "|2η − 1| at the edges.", (0.2, 1))
    theta: float = number(-0.4, "Cut θ", "The rule says +1 where x > θ.", (-1, 1))
    n: int = number(2500, "Points n", "The size of the sample on show.", (16, 30_000), log=True)
    delta: float = delta_setting()
    no_bayes: bool = breaking_switch("leave out the Bayes rule", "Allow only cuts from 0.3 up.")
    coin_zone: bool = breaking_switch("η = ½ in the middle", "Toss a fair coin where |x| < ½.")

    @property
    def noise(self) -> Tsybakov:
        return Tsybakov(h=self.h, alpha=self.alpha)

    @property
    def lowest_cut(self) -> float:
        return 0.3 if self.no_bayes else -1.0

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key != "alpha":
            return self.slid(key, x)
        share = np.clip((2 * y - 1) / self.h, 1e-9, 1)
        return self.slid(key, float(1 / (1 + np.log(share) / np.log(KNOB_PLACE))))

    def show_rates(self, context: Context) -> Iterator[Outcome]:
        return rates.outcomes(self, context)

    def show_variance(self, context: Context) -> Iterator[Outcome]:
        yield variance.outcome(LabelNoise(self.noise, 0.5 if self.coin_zone else 0.0), self.theta)

    def show_finite(self, context: Context) -> Iterator[Outcome]:
        return finite.outcomes(self, context)
