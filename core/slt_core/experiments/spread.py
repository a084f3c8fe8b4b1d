"""This module fits a scene's earlier samples, to show how much the fit varies with the sample.

A scene keeps only the size and the seed of each. They are always drawn from its present
distribution and given to its present learner, so a ghost never belongs to an older setting.
"""

import statistics
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from slt_core import sources
from slt_core.common.arrays import Floats
from slt_core.common.errors import InputError
from slt_core.common.memo import Memo
from slt_core.common.progress import Checkpoint, never_cancel
from slt_core.data.geometry import Box
from slt_core.data.ghost_row import MOST_GHOST_ROWS, MOST_GHOSTS_IN_A_ROW
from slt_core.edits.resampling import GHOSTS_NEED_A_DISTRIBUTION, own_sample
from slt_core.experiments.ghosts import Outline, boundary_lines
from slt_core.figure import Colour
from slt_core.risk.true_risk import truth_of
from slt_core.scene import Scene

_COLOURS: tuple[Colour, ...] = ("risk", "error", "holdout", "muted")
_NEWEST_OPACITY, _OLDEST_OPACITY, _FADING = 0.8, 0.3, 0.8
_LINE_WIDTH = 1.4
_SECONDS_BETWEEN_RESULTS = 0.25


@dataclass(frozen=True, eq=False)
class EarlierFit:
    """This holds the boundary and the true risk of the fit to one earlier sample."""

    seed: int
    lines: list[Floats]
    true_risk: float


@dataclass(frozen=True, eq=False)
class FittedRow:
    """This holds the fits to the earlier samples that had n points, the oldest first."""

    n: int
    colour: Colour
    fits: tuple[EarlierFit, ...]

    @property
    def name(self) -> str:
        return f"n = {self.n:,}"

    @property
    def risks(self) -> list[float]:
        return [fit.true_risk for fit in self.fits]

    @property
    def mean(self) -> float:
        return statistics.fmean(self.risks)

    @property
    def deviation(self) -> float | None:
        """This is the sample standard deviation of the risks, which takes two of them."""
        return statistics.stdev(self.risks) if len(self.fits) > 1 else None


@dataclass(frozen=True, eq=False)
class Spread:
    """A spread holds the fits to a scene's earlier samples, with a row for each n."""

    box: Box
    rows: tuple[FittedRow, ...]
    """They go from the smallest n to the largest, and none is empty."""
    on_canvas: tuple[int, int] | None
    """These are the n and the seed of the scene's own sample, whose boundary needs no ghost."""
    waiting: int
    """This many samples are still to be fitted."""
    refusals: tuple[str, ...]
    """For each sample that the learner refused, this gives the reason."""

    def row_at(self, n: int) -> FittedRow | None:
        return next((row for row in self.rows if row.n == n), None)

    def outlines(self) -> Iterator[Outline]:
        """Yield the ghosts from the bottom up. In each row, the older ones are fainter."""
        for row in self.rows:
            fits = self._ghosts_in(row)
            for position, fit in enumerate(fits):
                freshness = _FADING ** (len(fits) - 1 - position)
                opacity = _OLDEST_OPACITY + (_NEWEST_OPACITY - _OLDEST_OPACITY) * freshness
                yield Outline(fit.lines, row.colour, opacity, _LINE_WIDTH)

    def legend(self) -> list[tuple[str, Colour]]:
        return [(f"past fits, {row.name}", row.colour) for row in self.rows if self._ghosts_in(row)]

    def _ghosts_in(self, row: FittedRow) -> list[EarlierFit]:
        return [fit for fit in row.fits if (row.n, fit.seed) != self.on_canvas]


# There is room for two whole spreads, so that going back to the last learner refits nothing.
_FITS = Memo[EarlierFit | str](2 * MOST_GHOST_ROWS * MOST_GHOSTS_IN_A_ROW)


def ghost_settings(scene: Scene) -> object:
    """Return all that the fit to an earlier sample takes from the scene."""
    return scene.generator, scene.learner


def stream_spread(scene: Scene, checkpoint: Checkpoint = never_cancel) -> Iterator[Spread]:
    """Yield the spread now and then while its samples are fitted, and lastly the whole of it."""
    if not scene.generator:
        raise InputError(GHOSTS_NEED_A_DISTRIBUTION)
    box, settings = scene.generator.box, ghost_settings(scene)
    samples = [(row.n, seed) for row in scene.ghosts or () for seed in row.seeds]
    # Those that are known come first, so that an unfinished spread drops no ghost from view.
    samples.sort(key=lambda sample: (sample, settings) not in _FITS)
    fits: dict[tuple[int, int], EarlierFit | str] = {}
    last_result = time.monotonic()
    for sample in samples:
        checkpoint()
        key = sample, settings
        if key not in _FITS and time.monotonic() - last_result > _SECONDS_BETWEEN_RESULTS:
            yield _gathered(scene, box, fits, len(samples) - len(fits))
            last_result = time.monotonic()
        fits[sample] = _FITS.get(key, partial(_fit_to_sample, scene, *sample, checkpoint))
    yield _gathered(scene, box, fits, 0)


def spread_of(scene: Scene, checkpoint: Checkpoint = never_cancel) -> Spread:
    return deque(stream_spread(scene, checkpoint), maxlen=1)[0]


def _fit_to_sample(scene: Scene, n: int, seed: int, checkpoint: Checkpoint) -> EarlierFit | str:
    """Return the fit to that sample, or else the reason why the learner refuses it."""
    generator = scene.generator
    assert generator
    drawn = sources.generate(scene, generator, n=n, seed=seed, holdout=0)
    try:
        fit = drawn.fit_to(drawn.sample.training, checkpoint=checkpoint)
    except InputError as error:
        return str(error)
    risk = truth_of(generator).risk(fit, checkpoint=checkpoint)
    return EarlierFit(seed, boundary_lines(fit, generator.box), risk)


def _gathered(
    scene: Scene, box: Box, fits: dict[tuple[int, int], EarlierFit | str], waiting: int
) -> Spread:
    rows = []
    for row, colour in zip(scene.ghosts or (), _COLOURS, strict=False):
        found = (fits.get((row.n, seed)) for seed in row.seeds)
        if fitted := tuple(fit for fit in found if isinstance(fit, EarlierFit)):
            rows.append(FittedRow(row.n, colour, fitted))
    rows.sort(key=lambda row: row.n)
    refusals = tuple(reason for reason in fits.values() if isinstance(reason, str))
    return Spread(box, tuple(rows), own_sample(scene), waiting, refusals)
