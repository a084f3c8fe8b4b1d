"""From a mouse move to the painted fit, risks and bounds, for every learner and generator."""

from inputs import SAMPLES, cases, drawn
from live import Live
from timing import Timing, wanted, within

from slt_core.generators import GENERATORS

_DRAGGABLE = 1.0  # seconds for a first fit, beyond which only that is timed


def timings():
    with Live() as live:
        for name in GENERATORS:
            if wanted(job := f"new sample: {name}, 2,000 points"):
                yield within("window", job, live.show(drawn(name, 2000), rest=0), 0.1)
        samples = [sample for sample in SAMPLES if sample != "largest"]
        for title, scene in [*cases(wanted, samples), *_largest()]:
            first = live.show(scene, rest=0.02)
            if first > _DRAGGABLE:
                yield Timing("window", f"first fit: {title}", first)
            else:
                yield Timing("window", f"mouse to paint: {title}", live.latency(7, 0.3))


def _largest():
    """Each learner at its defaults; the other settings take the same path through the window."""
    return cases(lambda title: wanted(title) and "=" not in title, ["largest"])
