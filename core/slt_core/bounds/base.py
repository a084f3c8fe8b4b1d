"""A bound reads the evidence and gives a certificate, or says why it does not apply."""

import enum
import math
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from slt_core.capacity import Reliance
from slt_core.evidence import Evidence
from slt_core.scene import Provenance
from slt_core.selection import WITHIN_THE_CLASS, Tuning
from slt_core.spec import Spec

T = TypeVar("T")


class Target(enum.StrEnum):
    """The quantity that a bound is about."""

    RISK = "risk"
    GIBBS_RISK = "gibbs_risk"
    ROUNDED_RISK = "rounded_risk"
    MEAN_RISK = "mean_risk"

    @property
    def noun(self) -> str:
        return _TARGETS[self][0]

    @property
    def tag(self) -> str:
        """Follows a bound's title."""
        return _TARGETS[self][1]


_TARGETS = {
    Target.RISK: ("true risk", ""),
    Target.GIBBS_RISK: ("Gibbs risk", " (Gibbs)"),
    Target.ROUNDED_RISK: ("rounded line's risk", " (rounded)"),
    Target.MEAN_RISK: ("mean risk", " (mean)"),
}


class Status(enum.StrEnum):
    HOLDS = "holds"
    ASSUMED = "assumed"
    BROKEN = "broken"


@dataclass(frozen=True)
class Assumption:
    status: Status
    text: str


_SAMPLING = {
    Provenance.SAMPLED: Assumption(Status.HOLDS, "The points are an untouched i.i.d. sample"),
    Provenance.TABLE: Assumption(
        Status.ASSUMED, "Assumes the rows, in order, are an i.i.d. sample"
    ),
    Provenance.HAND: Assumption(Status.BROKEN, "No guarantee: points placed by hand"),
}
_PICKED = Assumption(Status.ASSUMED, "Picked out of the trials, a share δ of which may miss")


def _chosen_beforehand(fixed: Sequence[str], *, tuned: bool) -> tuple[Assumption, ...]:
    text = f"{'what was not tuned is' if tuned else ' and '.join(fixed)} assumed chosen beforehand"
    return (Assumption(Status.ASSUMED, text[0].upper() + text[1:]),) if fixed else ()


class Inapplicable(Exception):
    """Its message is the reason shown to the user."""


def require(facet: T | str) -> T:
    """A facet of the fit's capacity, which is a reason if the fit lacks it."""
    if isinstance(facet, str):
        raise Inapplicable(facet)
    return facet


@dataclass(frozen=True)
class Certificate:
    value: float
    empirical: float
    """The part of the value that is measured error."""
    inputs: Mapping[str, float]
    """The numbers that went in, by their symbols in the formula."""
    assumptions: tuple[Assumption, ...] = ()
    fixed: tuple[str, ...] = ()
    """What must have been chosen before the sample was seen."""
    complexity: float = 0.0
    """What the bound would still add to the measured error at δ = 1."""
    mu: float | None = None
    """For a bound on the Gibbs risk: the length of the posterior's mean."""

    @property
    def confidence(self) -> float:
        """The rest of the value: the price of δ."""
        return max(self.value - self.empirical - self.complexity, 0.0)

    @classmethod
    def of(
        cls,
        value_at: Callable[[float], float],
        delta: float,
        empirical: float,
        inputs: Mapping[str, float],
        assumptions: tuple[Assumption, ...] = (),
        *,
        fixed: tuple[str, ...] = (),
        mu: float | None = None,
    ) -> "Certificate":
        """From the bound as a function of δ."""
        complexity = max(value_at(1.0) - empirical, 0.0)
        return cls(value_at(delta), empirical, inputs, assumptions, fixed, complexity, mu)


@dataclass(frozen=True)
class Verdict:
    bound: "Bound"
    certificate: Certificate | None = None
    reason: str | None = None
    assumptions: tuple[Assumption, ...] = ()
    truth: float | None = None
    """The true value of the bound's target, where there is a distribution."""
    candidates: int = 1
    """δ was divided by this, to pay for tuning."""
    pending: bool = False
    """It applies, but is costly and has not been computed."""

    @property
    def value(self) -> float | None:
        return self.certificate.value if self.certificate else None

    def beside(self, truth: float | None) -> "Verdict":
        """Quicker than `replace`, which every trial would call twenty times."""
        fields: dict[str, Any] = vars(self) | {"truth": truth}
        return Verdict(**fields)

    @property
    def guaranteed(self) -> bool:
        return all(assumption.status != Status.BROKEN for assumption in self.assumptions)


class Bound(Spec):
    target: Target = Target.RISK
    """It can depend on the fit, so read it from the bound in a verdict."""
    idea: ClassVar[str]
    """Why it holds, in a sentence or two."""
    formula: ClassVar[tuple[str, ...]]
    """Lines of LaTeX."""
    source: ClassVar[str]
    relies_on: ClassVar[Reliance] = "scale"
    uniform: ClassVar[bool] = True
    """It holds for a whole class at once, so choosing within the class is free."""
    implied_by: ClassVar[str | None] = None
    """A bound that is as tight, so that this one is left out of the best guarantee."""

    @property
    def label(self) -> str:
        return self.title + self.target.tag

    @abstractmethod
    def certify(self, evidence: Evidence, delta: float) -> Certificate:
        """Holds with probability at least 1 − δ over the sample. Raises `Inapplicable`."""

    def is_costly(self, evidence: Evidence) -> bool:
        """It applies, and would slow a drag."""
        return False

    def may_apply(self, evidence: Evidence) -> bool:
        """It does not apply here, but might on another sample with the same settings."""
        return len(evidence.fit.classes) == 1

    def pays_for(self, tuning: Tuning, certificate: Certificate) -> bool:
        return not self.uniform or (bool(certificate.fixed) and tuning.key not in WITHIN_THE_CLASS)

    def judge(self, evidence: Evidence, delta: float) -> Verdict:
        try:
            certificate = self.certify(evidence, delta)
        except Inapplicable as reason:
            return Verdict(self, reason=str(reason))
        assumptions = [_SAMPLING[evidence.provenance], *certificate.assumptions]
        paid = [each for each in evidence.tunings if self.pays_for(each, certificate)]
        candidates = math.prod(each.candidates for each in paid)
        if paid:
            certificate = self.certify(evidence, delta / candidates)
            text = f"δ is divided by {candidates:,}, the number of settings tried in tuning"
            assumptions.append(Assumption(Status.HOLDS, text))
        elif evidence.tunings:
            assumptions.append(Assumption(Status.HOLDS, "The tuning costs this bound nothing"))
        assumptions += _chosen_beforehand(certificate.fixed, tuned=bool(evidence.tunings))
        frame, needs = evidence.frame, {self.relies_on, evidence.fit.capacity.relies_on}
        if frame.from_data and ("box" in needs or ("scale" in needs and frame.rescaled)):
            part = "box" if "box" in needs else "scale"
            text = f"Assumes a fixed {part}; this one was taken from the data"
            assumptions.append(Assumption(Status.ASSUMED, text))
        if evidence.picked:
            assumptions.append(_PICKED)
        return Verdict(self, certificate, assumptions=tuple(assumptions), candidates=candidates)
