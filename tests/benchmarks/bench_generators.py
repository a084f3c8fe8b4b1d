"""Drawing a sample, and the quadrature that a new distribution's Bayes risk needs."""

from functools import partial

from sklearn import datasets
from timing import Timing, best, rivalled, wanted

from slt_core.generators import GENERATORS
from slt_core.risk.true_risk import Truth

RIVALS = {
    "moons": partial(datasets.make_moons, noise=0.1),
    "circles": partial(datasets.make_circles, noise=0.1),
    "gaussians": partial(datasets.make_blobs, centers=2),
}


def timings():
    for name in filter(wanted, GENERATORS):
        generator = GENERATORS.create(name)
        for n in (20, 2000, 100_000):
            ours = best(partial(generator.sample, n, 77))
            theirs = best(partial(RIVALS[name], n, random_state=77)) if name in RIVALS else None
            yield rivalled("Python", f"draw: {name}, {n:,} points", ours, theirs)
        yield Timing("Python", f"Bayes risk: {name}", best(partial(Truth, generator)))
