"""This lab shows that, without an assumption, the points seen say nothing about the others."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from slt_core.common.arrays import Floats, Ints, Mask, floats, ints
from slt_core.common.formatting import counted
from slt_core.data.points import Points
from slt_core.figure import Band, Chart, Curve, Dots, Guide, Handles, Layer, Scale
from slt_core.labs.base import (
    Action,
    Changes,
    Context,
    Lab,
    Number,
    Outcome,
    View,
    replaced,
    view_setting,
)
from slt_core.labs.drawing import UNIT_BOX, class_points, dot, fit_layers, knob, plane, strokes
from slt_core.labs.inputs import batches, learner_of, learner_setting
from slt_core.labs.recall import resumed
from slt_core.learners import Fit
from slt_core.rules.base import grid_points
from slt_core.spec import number

_SOURCE = "Blanchard, Theorem 1.15"
_VIEWS = {
    "random": View(
        "Random labels",
        ("learner", "m", "n", "seed"),
        "No free lunch",
        "Give m places labels by coin flips, and keep them. The Bayes risk is 0, yet on average "
        "over the labels and n draws, any learner has:",
        (
            r"E\,R\geq\frac{1}{2}\left(1-\frac{1}{m}\right)^n",
            r"\geq\frac{1}{2}\left(1-\frac{n}{m}\right)",
        ),
        _SOURCE,
        "Drag the knob to move n.",
        results={
            "no_free_lunch": (
                "curve.impossible",
                "curve.½(1 − n/m)",
                "curve.½(1 − 1/m)ⁿ",
                "curve.memoriser",
            ),
            "unseen_error": (),
            "bayes_risk": (),
        },
    ),
    "twin": View(
        "The twin world",
        ("learner", "n", "seed"),
        "The idea of the proof",
        "Flip every label that was not drawn. The learner cannot tell this twin from your "
        "world, and errs in one of them at each unseen place:",
        (r"\frac{R+R_{\mathrm{twin}}}{2}\geq\frac{\mathrm{unseen}}{2m}",),
        _SOURCE,
        "Click a place in your world to change its label.",
        results={"mean_risk": (), "bound": ()},
    ),
}
_MOST, _TRIALS, _TWIN_PLACES = 500, 200, 100
_SIZES = (1, 3, 10, 25, 60, 120, 250, _MOST)


def lower_bound(m: int, n: ArrayLike) -> Floats:
    """Returns ½(1 − 1/m)ⁿ, which is half the chance that a place was never drawn."""
    return floats((1 - 1 / m) ** floats(n) / 2)


def _places(m: int) -> Floats:
    """The first m nodes of a square grid."""
    return grid_points(*UNIT_BOX.grid(int(np.ceil(m**0.5))))[:m]


def _world(inside: Mask) -> tuple[bool, ...]:
    return tuple(inside.tolist())


_X, _Y = _places(_TWIN_PLACES).T
_WORLDS = {
    "Disc": _world(np.hypot(_X, _Y) < 0.75),
    "Half-plane": _world(_X + 0.5 * _Y > 0),
    "Chessboard": _world(np.rint(5 * (_X + _Y)) % 2 == 0),
}


def _layers(world: Points, fit: Fit, seen: Mask) -> list[Layer]:
    wrong, size = world.xy[fit.predict(world.xy) != world.labels], min(130 / len(world) ** 0.5, 15)
    return [
        *fit_layers(fit, size=160),
        *class_points(world.where(~seen), 0.55 * size),
        *class_points(world.where(seen), size),
        Dots(wrong[:, 0], wrong[:, 1], 0.8 * size, "error", colour="error", name="wrong"),
    ]


class NoFreeLunchLab(Lab):
    """This lab runs a learner on labellings of a grid that no learner can do well on.

    Each labelling of the grid's places is called a world.
    """

    name = "no_free_lunch"
    title = "No free lunch"
    synonyms = ("NFL",)
    question = "Can any learner do well on every problem?"
    views = _VIEWS

    view: str = view_setting(_VIEWS)
    learner: str = learner_setting("knn")
    m: int = number(100, "Places m", "Each is as likely as any other.", (2, 900), log=True)
    n: int = number(50, "Draws n", "A place can be drawn twice.", (1, _MOST), log=True)
    labels: Annotated[tuple[bool, ...], Field(min_length=_TWIN_PLACES, max_length=_TWIN_PLACES)] = (
        _WORLDS["Disc"]
    )

    def pressed(self, key: str, index: int) -> Changes:
        return {key: replaced(self.labels, index, not self.labels[index])}

    def actions(self) -> dict[str, Action]:
        worlds = _WORLDS if self.view == "twin" else {}
        return super().actions() | {
            title.lower(): Action(title, "Label your world like this.", {"labels": labels})
            for title, labels in worlds.items()
        }

    def _learn(self, world: Points, drawn: Ints, context: Context) -> tuple[Fit, Mask]:
        """The fit, and which places it has seen."""
        sample = Points(world.xy[drawn], world.labels[drawn])
        learner = learner_of(self.learner, context)
        fit = learner.fit(sample, UNIT_BOX, possible_classes=2, checkpoint=context.checkpoint)
        return fit, np.bincount(drawn, minlength=len(world)) > 0

    def _draw(self, rng: np.random.Generator) -> tuple[Points, Ints]:
        world = Points(_places(self.m), rng.integers(2, size=self.m))
        return world, rng.integers(self.m, size=_MOST)

    def _simulate(self, sizes: tuple[int, ...], context: Context) -> Iterator[Floats]:
        """Shares of the places: wrong, wrong and unseen, unseen, and wrong for a memoriser.

        Shape (trials so far, sizes, 4).
        """
        found = []
        for rng, count in batches(_TRIALS, 2, 8, self.seed, context):
            for world, drawn in (self._draw(rng) for _ in range(count)):
                for n in sizes:
                    fit, seen = self._learn(world, drawn[:n], context)
                    wrong = fit.predict(world.xy) != world.labels
                    shares = wrong, wrong & ~seen, ~seen, ~seen & (world.labels == 1)
                    found.append(np.mean(shares, axis=1))
            yield floats(found).reshape(-1, len(sizes), 4)

    def show_random(self, context: Context) -> Iterator[Outcome]:
        m, n, learner = self.m, self.n, learner_of(self.learner, context)
        world, drawn = self._draw(np.random.default_rng(self.seed))
        picture = _layers(world, *self._learn(world, drawn[:n], context))
        smooth, sizes, bound = np.geomspace(1, _MOST, 120), floats(_SIZES), lower_bound(m, n).item()
        theory = (
            Band(smooth, 0 * smooth, lower_bound(m, smooth), colour="error", name="impossible"),
            Curve(smooth, (1 - smooth / m) / 2, dashed=True, colour="muted", name="½(1 − n/m)"),
            Curve(smooth, lower_bound(m, smooth), width=3, colour="risk", name="½(1 − 1/m)ⁿ"),
        )
        key = self.name, learner, m, self.seed
        for sweep, here in _together(
            resumed(key, self._simulate(_SIZES, context)), self._simulate((n,), context)
        ):
            means, doubts = sweep.mean(axis=0), 2 * sweep[..., 0].std(axis=0) / len(sweep) ** 0.5
            risk, guessed, unseen, memorised = here[:, 0].mean(axis=0).tolist()
            doubt = 2 * float(here[:, 0, 0].std(ddof=1)) / len(here) ** 0.5
            whiskers = strokes(sizes[:, None], means[:, :1] + doubts[:, None] * [-1, 1])
            curves = (
                *theory,
                Dots(sizes, means[:, 3], 9, colour="bayes", name="memoriser"),
                Curve(*whiskers, measure="uncertainty of the mean"),
                Curve(sizes, means[:, 0], width=1.2, name=learner.title),
                Dots(sizes, means[:, 0], 11, name=learner.title),
                Guide(n, dashed=True, colour="muted"),
                dot(n, risk),
                knob("n", n, 0.56),
            )
            scales = Scale("draws n", (0.85, 1.2 * _MOST), log=True), Scale("mean risk", (0, 0.6))
            charts = (
                plane("One world: the large points were drawn", picture),
                Chart(*scales, curves, f"Over {len(sweep)} worlds"),
            )
            chance = guessed / unseen if unseen else None
            numbers = (
                Number("mean_risk", risk, "mean risk", text=f"{risk:.3f} ± {doubt:.3f}"),
                Number("no_free_lunch", bound, "lower bound", "risk", f"{bound:.3f}"),
                Number("unseen_error", chance, "error where unseen", "error"),
                Number("bayes_risk", 0, "Bayes risk", "bayes"),
                Number("memoriser", memorised),
                Number("two_standard_errors", doubt),
            )
            reading = (
                f"After {counted(n, 'draw')}, {unseen:.0%} of the places are unseen, and there any "
                "learner is tossing a coin. A memoriser, right wherever it has been, meets the "
                "bound up to the simulation's error. A larger m takes the bound as near to ½ as "
                "you like."
            )
            yield Outcome(charts, numbers, reading, progress=len(here) / _TRIALS)

    def show_twin(self, context: Context) -> Iterator[Outcome]:
        world = Points(_places(_TWIN_PLACES), ints(self.labels))
        drawn = np.random.default_rng(self.seed).integers(_TWIN_PLACES, size=_MOST)[: self.n]
        fit, seen = self._learn(world, drawn, context)
        twin = Points(world.xy, np.where(seen, world.labels, 1 - world.labels))
        said, unseen = fit.predict(world.xy), int((~seen).sum())
        yours, other = (float((said != each.labels).mean()) for each in (world, twin))
        mean, bound = (yours + other) / 2, unseen / (2 * _TWIN_PLACES)
        switches = Handles("labels", world.xy[:, 0], world.xy[:, 1], "")
        charts = (
            plane("Your world: large points were drawn", [*_layers(world, fit, seen), switches]),
            plane("Its twin", _layers(twin, fit, seen)),
        )
        numbers = (
            Number("risk", yours, "risk in your world"),
            Number("twin_risk", other, "in its twin", "error"),
            Number("mean_risk", mean, "their mean", "muted"),
            Number("bound", bound, "lower bound", "risk"),
        )
        reading = (
            f"Both worlds give the same sample, and so the same fit. They differ at the "
            f"{counted(unseen, 'unseen place')}, so each good guess in one is a mistake in the "
            "other. A learner succeeds only by betting on some worlds against others."
        )
        yield Outcome(charts, numbers, reading)


def _together(
    sweeps: Iterator[Floats], others: Iterator[Floats]
) -> Iterator[tuple[Floats, Floats]]:
    """In step, though the first may have been run before and give its last stage alone."""
    sweep = next(sweeps)
    for other in others:
        if len(sweep) < len(other):
            sweep = next(sweeps)
        yield sweep, other
    next(sweeps, None)
