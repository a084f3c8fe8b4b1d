"""This module runs a learner in the worlds of the lab `no_free_lunch`, for both of its views."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from slt_core.common.arrays import Floats, Ints, Mask, floats, ints
from slt_core.data.points import Points
from slt_core.figure import Guide, Scale
from slt_core.labs.base import Context, Number, Outcome
from slt_core.labs.drawing import UNIT_BOX
from slt_core.labs.draws import Tally, draw_stream, draws_chart, measured_draws
from slt_core.labs.inputs import batches, learner_of
from slt_core.labs.no_free_lunch import text
from slt_core.labs.no_free_lunch.charts import risks_chart, world_chart
from slt_core.labs.recall import resumed
from slt_core.learners import Learner
from slt_core.learners.knn import NearestNeighbours
from slt_core.theory.no_free_lunch import worlds
from slt_core.theory.no_free_lunch.worlds import MOST_DRAWN

if TYPE_CHECKING:
    from slt_core.labs.no_free_lunch.lab import NoFreeLunchLab

_TRIALS, _SIZES = 200, (1, 3, 10, 25, 60, 120, 250, MOST_DRAWN)


def _learn(learner: Learner, world: Points, drawn: Ints, context: Context) -> tuple[Mask, Mask]:
    """Returns the places where the learner says +1, and those that it has seen."""
    sample = Points(world.xy[drawn], world.labels[drawn])
    fit = learner.fit(sample, UNIT_BOX, possible_classes=2, checkpoint=context.checkpoint)
    return fit.predict(world.xy) == 1, np.bincount(drawn, minlength=len(world)) > 0


def _shares(learner: Learner, world: Points, drawn: Ints, context: Context) -> Floats:
    said, seen = _learn(learner, world, drawn, context)
    return worlds.error_shares(world, said != world.labels, seen)


def _answers_of(learner: Learner) -> str:
    name = f"k-NN (k = {learner.k})" if isinstance(learner, NearestNeighbours) else learner.title
    return f"the tint is the answer of {name}"


def _simulate(lab: NoFreeLunchLab, sizes: tuple[int, ...], context: Context) -> Iterator[Floats]:
    """Yields the `error_shares` in ever more worlds; shape (worlds so far, sizes, 4)."""
    learner = learner_of(lab.learner, context)

    def stages() -> Iterator[Floats]:
        found = []
        for rng, count in batches(_TRIALS, 2, 8, lab.seed, context):
            for _ in range(count):
                world, drawn = worlds.random_world(rng, lab.m, by_line=lab.by_line)
                found.append([_shares(learner, world, drawn[:n], context) for n in sizes])
            yield floats(found)

    return resumed((lab.name, learner, lab.m, lab.by_line, lab.seed, sizes), stages())


def _together(*simulations: Iterator[Floats]) -> Iterator[list[Floats]]:
    """Advances the simulations in step. One that has ended keeps its last stage."""
    latest: list[Floats] = []
    for stages in itertools.zip_longest(*simulations):
        latest = [latest[k] if stage is None else stage for k, stage in enumerate(stages)]
        yield latest


def random_outcomes(lab: NoFreeLunchLab, context: Context) -> Iterator[Outcome]:
    m, n, learner = lab.m, lab.n, learner_of(lab.learner, context)
    flips = () if lab.by_line else lab.flips  # a flipped label would no longer be the line's

    def draw(rng: np.random.Generator) -> tuple[Points, Ints]:
        world, drawn = worlds.random_world(rng, m, by_line=lab.by_line)
        return worlds.flipped(world, np.isin(np.arange(m), flips)), drawn[:n]

    def measure(streams: list[np.random.Generator]) -> Floats:
        return floats([_shares(learner, *draw(rng), context) for rng in streams])

    world, drawn = draw(draw_stream(lab))
    said, seen = _learn(learner, world, drawn, context)
    picture = world_chart(
        f"One world: {_answers_of(learner)}", world, said, seen, "flips", pressable=not lab.by_line
    )
    wrong, guessed, unseen, _ = (m * worlds.error_shares(world, said != world.labels, seen)).round()
    reading = text.random_reading(
        int(unseen), int(guessed), int(wrong - guessed), by_line=lab.by_line
    )
    key = lab.name, learner, m, n, lab.by_line, flips
    drawn_worlds = (rows for rows, _ in measured_draws(lab, key, measure, context, at_once=25))
    simulations = _simulate(lab, _SIZES, context), _simulate(lab, (n,), context)
    for rows, sweep, here in _together(drawn_worlds, *simulations):
        some = rows[rows[:, 2] > 0]  # a world with no unseen place has no error rate there
        tally = Tally("worlds", some[:, 1] / some[:, 2], guessed / max(unseen, 1), "error")
        histogram = draws_chart(
            "Errors where unseen",
            Scale("share of unseen places", (0, 1)),
            np.linspace(0, 1, 22),
            [tally],
            [Guide(0.5, dashed=True, name="½")],
        )
        charts = picture, histogram, risks_chart(m, n, floats(_SIZES), sweep[..., 0].mean(axis=0))
        mean, doubt = tally.numbers("mean_unseen", "errors where unseen")
        numbers = (
            *_long_run(here[:, 0], worlds.lower_bound(m, n).item()),
            Number(
                "wrong_unseen", guessed, "wrong guesses here", text=f"{guessed:.0f} of {unseen:.0f}"
            ),
            mean,
            doubt,
            Number("risk", wrong / m, meaning="risk in this world"),
        )
        done = (len(rows) + len(sweep) + len(here)) / (lab.draws + 2 * _TRIALS)
        yield Outcome(charts, numbers, reading, progress=done)


def _long_run(shares: Floats, bound: float) -> tuple[Number, ...]:
    """Returns the readouts of the worlds that are simulated apart from the user's draws."""
    risk, guessed, unseen, memorised = shares.mean(axis=0).tolist()
    doubt = 2 * float(shares[:, 0].std(ddof=1)) / len(shares) ** 0.5
    return (
        Number("mean_risk", risk, "simulated mean risk", "error", f"{risk:.3f} ± {doubt:.3f}"),
        Number("no_free_lunch", bound, "lower bound", "risk", f"{bound:.3f}"),
        Number("unseen_error", guessed / unseen if unseen else None, meaning="error where unseen"),
        Number("bayes_risk", 0, meaning="Bayes risk"),
        Number("memoriser", memorised),
        Number("two_standard_errors", doubt),
    )


def twin_outcome(lab: NoFreeLunchLab, context: Context) -> Outcome:
    m, learner = len(lab.labels), learner_of(lab.learner, context)
    world = Points(worlds.places(m), ints(lab.labels))
    drawn = np.random.default_rng(lab.seed).integers(m, size=MOST_DRAWN)[: lab.n]
    said, seen = _learn(learner, world, drawn, context)
    twin, unseen = worlds.flipped(world, ~seen), int((~seen).sum())
    yours, other = (float((said != each.labels).mean()) for each in (world, twin))
    charts = (
        world_chart(f"Your world: {_answers_of(learner)}", world, said, seen, "labels"),
        world_chart("Its twin", twin, said, seen),
    )
    numbers = (
        Number("risk", yours, "risk in your world", "error"),
        Number("twin_risk", other, "risk in its twin", "error"),
        Number("mean_risk", (yours + other) / 2, "their mean"),
        Number("bound", unseen / (2 * m), "lower bound u/(2m)", "risk"),
        Number("unseen", unseen, meaning="unseen places u"),
    )
    return Outcome(charts, numbers, text.twin_reading(unseen))
