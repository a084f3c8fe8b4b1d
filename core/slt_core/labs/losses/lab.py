"""This lab asks whether minimising a convenient loss also minimises the number of errors."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from slt_core.common.arrays import Floats, floats
from slt_core.common.formatting import format_number
from slt_core.figure import Band, Chart, Colour, Curve, Guide, Handles, Layer, Scale
from slt_core.generators.tsybakov import Tsybakov
from slt_core.labs.base import Changes, Context, Lab, Number, Outcome, View, replaced, view_setting
from slt_core.labs.drawing import dot, knob
from slt_core.labs.losses.fits import real_fits
from slt_core.spec import choice, number
from slt_core.theory.surrogates import KNOTS, LOSSES, Loss, drawn_loss

_VIEWS = {
    "calibration": View(
        "Calibration",
        ("loss", "eta", "compare"),
        "Calibrated losses",
        "A loss is calibrated if, unless η is ½, a score of the wrong sign costs more than the "
        "best score:",
        (
            r"H(\eta)=\inf_f\,\eta\varphi(f)+(1-\eta)\varphi({-f})",
            r"H^{-}(\eta)>H(\eta)\quad(\eta\neq 1/2)",
        ),
        "Bousquet, lecture 3, after Bartlett, Jordan and McAuliffe",
        "Drag the knobs on the loss to reshape it, and the knob on H to move η.",
        results={"calibrated": ("chart.The price of the wrong sign",)},
    ),
    "fits": View(
        "Real fits",
        ("loss", "n", "bins", "alpha", "seed"),
        "The ψ inequality",
        "For every score function the excess risk Δ is tied to the excess loss, and more tightly "
        "under Tsybakov's condition:",
        (
            r"\psi(\Delta)\leq\Delta_\varphi",
            r"c\,\Delta^\alpha\,\psi\left(\frac{\Delta^{1-\alpha}}{2c}\right)\leq\Delta_\varphi",
        ),
        "Bousquet, lecture 3, after Bartlett, Jordan and McAuliffe",
        "Drag the knobs on the loss to reshape it.",
        results={
            "psi": ("curve.ψ", "curve.impossible", "curve.with the noise condition"),
            "violations": (),
        },
    ),
    "variance": View(
        "Variance",
        ("loss", "eta", "compare"),
        "Convexity or low noise",
        "Fast rates need an excess loss ℓ whose mean controls its variance. On bounded scores, "
        "strong convexity gives that; the hinge needs η away from ½:",
        (r"E\,\ell^2\leq C\,E\,\ell", r"C_{\mathrm{hinge}}=2/|2\eta-1|"),
        "Bousquet, lectures 3 and 4",
        "Drag the knob towards η = ½.",
        results={
            "constant": ("chart.The least constant C",),
            "other_constant": ("chart.The least constant C",),
        },
    ),
}
_TOP = 4.0
_Height = Annotated[float, Field(ge=0, le=_TOP)]


class LossesLab(Lab):
    """This lab examines surrogate losses, which a learner minimises in place of its errors.

    The user picks a standard loss, or draws one by dragging its heights.
    """

    name = "losses"
    title = "Surrogate losses"
    synonyms = "hinge loss", "convex losses"
    question = "Does minimising a convenient loss minimise the errors?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    loss: str = choice(
        "logistic",
        "Loss φ",
        "A function of the margin y·f(x).",
        {key: loss.title for key, loss in LOSSES.items()} | {"drawn": "Drawn"},
    )
    eta: float = number(0.8, "Chance η of +1", "P(Y = +1) at one place x.", (0.01, 0.99))
    compare: str = choice(
        "hinge",
        "Beside",
        "A second loss, drawn dashed.",
        {"none": "Nothing"} | {key: loss.title for key, loss in LOSSES.items()},
    )
    n: int = number(300, "Points n", "The fits have from 5 to n points.", (5, 5000), log=True)
    bins: int = number(15, "Steps", "Each fit is constant on this many equal bins.", (1, 25))
    alpha: float = number(0.6, "Noise exponent α", "1 is Massart's condition.", (0.1, 1))
    heights: Annotated[tuple[_Height, ...], Field(min_length=len(KNOTS), max_length=len(KNOTS))] = (
        3.0,
        2.4,
        1.8,
        1.2,
        0.6,
        0.4,
        0.2,
        0.1,
        0.0,
    )

    @property
    def chosen(self) -> Loss:
        return drawn_loss(self.heights) if self.loss == "drawn" else LOSSES[self.loss]

    def _knot_heights(self) -> Floats:
        return self.chosen.phi(KNOTS).clip(0, _TOP)

    def moved(self, key: str, index: int, x: float, y: float) -> Changes:
        if key != "heights":
            return self.slid(key, x)
        heights = replaced(tuple(self._knot_heights().tolist()), index, min(max(y, 0), _TOP))
        return {"loss": "drawn", "heights": tuple(round(20 * h) / 20 for h in heights)}

    def _loss_chart(self, other: Loss | None) -> Chart:
        z = np.linspace(-2.5, 2.5, 101)
        layers: list[Layer] = [
            Curve(floats([-2.5, 0, 0, 2.5]), floats([1, 1, 0, 0]), colour="muted", name="0-1 loss"),
            Curve(z, self.chosen.phi(z), width=3.2, colour="risk", name=self.chosen.title),
            Handles("heights", KNOTS, self._knot_heights(), "y", 0.1),
        ]
        if other:
            layers.append(Curve(z, other.phi(z), dashed=True, colour=4, name=other.title))
        scales = Scale("margin y·f(x)", (-2.5, 2.5)), Scale("loss φ", (-0.1, _TOP))
        return Chart(*scales, tuple(layers), "The loss")

    def show_calibration(self, context: Context) -> Iterator[Outcome]:
        loss, other, s = self.chosen, LOSSES.get(self.compare), 2 * self.eta - 1
        best, least, wrong = (float(f(s)) for f in (loss.best_score, loss.least, loss.least_wrong))
        reach = max(2.5, np.ceil(abs(best)))
        fs, biases = np.linspace(-reach, reach, 101), np.linspace(-1, 1, 101)
        top = float(np.ceil(2 * max(float(loss.conditional(0, 0)), wrong, 0.5) + 0.01))
        side = floats([-reach * np.sign(s), 0])
        conditional = (
            Band(side, np.zeros(2), np.full(2, top), colour="error", name="wrong sign"),
            Curve(fs, loss.conditional(s, fs), width=2.6, colour="risk", name=loss.title),
            Guide(wrong, vertical=False, dashed=True, colour="error"),
            dot(best, least, "bayes", "best score"),
        )
        etas, ss = (1 + biases) / 2, biases[50:]
        lows, highs = loss.least(biases), loss.least_wrong(biases)
        envelopes = (
            Band(etas, lows, highs, colour="risk"),
            Curve(etas, lows, width=2.6, colour="bayes", name="H"),
            Curve(etas, highs, width=2.6, colour="error", name="H⁻, wrong sign only"),
            knob("eta", self.eta, least),
        )
        transforms = (
            Curve(ss, loss.gap(ss), width=6, colour="bound", name="H⁻ − H"),
            Curve(ss, loss.psi(ss), width=2.6, colour="risk", name="ψ"),
            *([Curve(ss, other.psi(ss), dashed=True, colour=4, name=other.title)] if other else []),
        )
        title = f"Expected loss where η = {format_number(self.eta)}"
        charts = (
            self._loss_chart(other),
            Chart(Scale("score f", (-reach, reach)), Scale("loss", (0, top)), conditional, title),
            Chart(Scale("η", (0, 1)), Scale("loss"), envelopes, "The least expected loss"),
            Chart(
                Scale("|2η − 1|", (0, 1)), Scale("loss"), transforms, "The price of the wrong sign"
            ),
        )
        calibrated = loss.calibrated
        numbers = (
            Number("best_score", best, "best score"),
            Number("H", least, "H", "bayes"),
            Number("H_minus", wrong, "H⁻", "error"),
            Number("calibrated", calibrated, "calibrated", "risk", "yes" if calibrated else "no"),
            Number("psi", float(loss.psi(abs(s)))),
        )
        verdict = (
            "It costs more for every η but ½, so driving the loss to its least drives the risk to "
            "the Bayes risk."
            if calibrated
            else "For some η other than ½ it costs nothing extra, so the loss can be least while "
            "the classifier is wrong."
        )
        reading = (
            f"Here the wrong sign costs at least {format_number(round(wrong - least, 9))} more "
            "than the best score. "
        )
        yield Outcome(charts, numbers, reading + verdict)

    def show_fits(self, context: Context) -> Iterator[Outcome]:
        noise, shape = Tsybakov(alpha=self.alpha), self._loss_chart(None)
        yield real_fits(self.chosen, noise, self.n, self.bins, self.seed, shape)

    def show_variance(self, context: Context) -> Iterator[Outcome]:
        s, etas, fs = 2 * self.eta - 1, np.linspace(0.01, 0.99, 99), np.linspace(-1, 1, 81)
        shown: list[tuple[Loss, Colour]] = [(self.chosen, "risk")]
        shown += [(LOSSES[self.compare], 4)] if self.compare in LOSSES else []
        constants, moments, scores, numbers = list[Layer](), list[Layer](), list[Layer](), []
        for key, (loss, colour) in zip(("constant", "other_constant"), shown, strict=False):
            dashed, c = colour != "risk", float(loss.variance_constant(s))
            curve = loss.variance_constant(2 * etas - 1).clip(max=1e4)
            constants.append(Curve(etas, curve, dashed, 2.6, colour=colour, name=loss.title))
            moments.append(
                Curve(*loss.excess_moments(s, fs), dashed, 2.6, colour=colour, name=loss.title)
            )
            scores.append(
                Curve(
                    etas, loss.best_score(2 * etas - 1), dashed, 2.6, colour=colour, name=loss.title
                )
            )
            known = c if np.isfinite(c) else None
            numbers.append(
                Number(key, known, f"C, {loss.title.lower()}", colour, "∞" * (known is None))
            )
        height = float(np.clip(self.chosen.variance_constant(s), 0.5, 200))
        constants += [Guide(self.eta, dashed=True, colour="muted"), knob("eta", self.eta, height)]
        chance, title = Scale("η", (0, 1)), f"Scores in [−1, 1] where η = {format_number(self.eta)}"
        charts = (
            Chart(
                chance, Scale("C", (0.5, 200), log=True), tuple(constants), "The least constant C"
            ),
            Chart(Scale("mean of ℓ"), Scale("mean of ℓ²"), tuple(moments), title),
            Chart(chance, Scale("score"), tuple(scores), "The best score"),
        )
        reading = (
            "On scores in [−1, 1], a loss that curves upwards everywhere keeps C bounded, and its "
            "best score tells you η: it is a regression loss. The hinge's best score is only the "
            "Bayes label, and its C grows without limit as η nears ½."
        )
        yield Outcome(charts, tuple(numbers), reading)
