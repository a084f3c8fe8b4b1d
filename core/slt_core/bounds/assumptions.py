"""Every bound assumes things of its points, and each of them holds, is assumed or is broken."""

import enum
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from slt_core.capacity import Reliance
from slt_core.common.caveats import objection
from slt_core.common.formatting import counted
from slt_core.risk.evidence import Evidence
from slt_core.risk.freshness import Freshness
from slt_core.scene import Provenance


class Status(enum.StrEnum):
    """A status says whether one assumption of a bound is met by the points."""

    HOLDS = "holds"
    ASSUMED = "assumed"
    """The app cannot check it, so it is listed for the user to judge."""
    BROKEN = "broken"
    """The theorem does not apply, and the bound's value is no guarantee."""


@dataclass(frozen=True)
class Assumption:
    """An assumption is one condition of a theorem, with words on how it stands for these points."""

    status: Status
    text: str


def broken(cause: str) -> Assumption:
    """Return an assumption that fails for this cause, so that the bound is no guarantee."""
    return Assumption(Status.BROKEN, objection(cause))


SAMPLING = {
    Provenance.SAMPLED: Assumption(Status.HOLDS, "The points are an untouched i.i.d. sample"),
    Provenance.TABLE: Assumption(
        Status.ASSUMED, "Assumes the rows, in order, are an i.i.d. sample"
    ),
    Provenance.HAND: broken("points placed by hand"),
}
PICKED = Assumption(Status.ASSUMED, "Picked out of the trials, a share δ of which may miss")
COPIES = broken("most rows have an exact copy, so the rows may not be independent draws")
SEPARATE_DRAWS = Assumption(Status.ASSUMED, "Assumes that equal rows are independent draws")
_ABOUT_A_FIXED_RULE = {
    Freshness.FRESH: (
        Assumption(Status.HOLDS, "All the points came after the rule was fixed, so all test it"),
        Assumption(Status.ASSUMED, "Assumes this is not the best of several samples or rules"),
    ),
    Freshness.PICKED: (
        broken("this sample was picked after its result was seen. Resample for a fresh one"),
    ),
    Freshness.AS_TRAINED: (
        Assumption(Status.HOLDS, "The frozen fit still has the hold-out that it never trained on"),
    ),
    Freshness.SEEN: (
        broken("these points were drawn before the rule was fixed. Resample for fresh ones"),
    ),
}
_TABLE_CAME_FIRST = broken("the table's rows could be seen before the rule was fixed")


def repeats_in_words(repeated: int, holdout_size: int) -> str:
    verb = "repeats" if repeated == 1 else "repeat"
    return f"{repeated:,} of the {counted(holdout_size, 'hold-out row')} {verb} a training row"


def about_the_holdout(evidence: Evidence) -> Iterator[Assumption]:
    """Yield the assumptions of a bound that counts errors on points the learner never saw."""
    origin = evidence.origin
    if origin.freshness and origin.provenance == Provenance.SAMPLED:
        yield from _ABOUT_A_FIXED_RULE[origin.freshness]
    if origin.provenance != Provenance.TABLE:
        return
    if origin.freshness == Freshness.SEEN:
        yield _TABLE_CAME_FIRST
    repeats = evidence.sample.repeats
    count = repeats_in_words(repeats.in_holdout, evidence.holdout_size)
    if repeats.leaked:
        yield broken(f"{count}, far more than the training rows repeat each other")
    else:
        yield Assumption(Status.HOLDS, f"{count}, no more than a fair split gives")
    if repeats.holdout_is_copied:
        yield SEPARATE_DRAWS if origin.independent_copies else COPIES
    if origin.has_distribution:
        text = "Assumes the test table comes from the same distribution as the training points"
        yield Assumption(Status.ASSUMED, text)
    if evidence.sample.holdout_was_seen:
        learnt = "principal components" if evidence.frame.components else "box and scale"
        remedy = "Import the table again" if evidence.frame.components else "Draw a new hold-out"
        yield broken(f"rows of the hold-out helped to choose the {learnt}. {remedy}")


def about_the_training_set(evidence: Evidence, needs: set[Reliance]) -> Iterator[Assumption]:
    """Yield the assumptions of a bound that rests on the very points that the learner saw."""
    frame, origin = evidence.frame, evidence.origin
    if frame.components:
        yield broken("the principal components were learnt from the training rows")
    elif frame.from_data and ("box" in needs or ("scale" in needs and frame.rescaled)):
        part = "box" if "box" in needs else "scale"
        yield Assumption(
            Status.ASSUMED, f"Assumes a fixed {part}; this one was taken from the data"
        )
    if origin.provenance != Provenance.TABLE or origin.has_distribution:
        return
    if evidence.sample.repeats.training_is_copied:
        yield SEPARATE_DRAWS if origin.independent_copies else COPIES
    classes = counted(len(evidence.sample.points.classes()), "class", "classes")
    yield Assumption(Status.ASSUMED, f"Assumes no other class exists than the table's {classes}")


def chosen_beforehand(fixed: Sequence[str], *, tuned: bool) -> Iterator[Assumption]:
    """Settings that define the class of rules must not depend on the sample."""
    if fixed:
        subject = "what was not tuned" if tuned else " and ".join(fixed)
        yield Assumption(Status.ASSUMED, f"Assumes that you chose {subject} beforehand")
