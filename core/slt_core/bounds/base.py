"""A bound reads the evidence and gives a certificate, or says why it does not apply."""

import enum
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, TypeVar

from slt_core.evidence import Evidence
from slt_core.scene import Provenance
from slt_core.spec import Spec

T = TypeVar("T")


class Target(enum.StrEnum):
    """The quantity that a bound is about."""

    RISK = "risk"
    GIBBS_RISK = "gibbs_risk"

    @property
    def noun(self) -> str:
        return self.value.replace("_", " ").replace("gibbs", "Gibbs")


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


def chosen_beforehand(fixed: Sequence[str]) -> tuple[Assumption, ...]:
    text = f"{' and '.join(fixed)} assumed chosen beforehand"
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
    mu: float | None = None
    """For a bound on the Gibbs risk: the length of the posterior's mean."""


@dataclass(frozen=True)
class Verdict:
    bound: "Bound"
    certificate: Certificate | None = None
    reason: str | None = None
    assumptions: tuple[Assumption, ...] = ()
    truth: float | None = None
    """The true value of the bound's target, where there is a distribution."""

    @property
    def value(self) -> float | None:
        return self.certificate.value if self.certificate else None

    @property
    def guaranteed(self) -> bool:
        return all(assumption.status != Status.BROKEN for assumption in self.assumptions)


class Bound(Spec):
    target: ClassVar[Target] = Target.RISK
    idea: ClassVar[str]
    """Why it holds, in a sentence or two."""
    formula: ClassVar[tuple[str, ...]]
    """Lines of LaTeX."""
    source: ClassVar[str]
    relies_on: ClassVar[Literal["box", "scale", "neither"]] = "scale"
    """What of the frame must be fixed before the sample is seen. The box includes the scale."""

    @abstractmethod
    def certify(self, evidence: Evidence, delta: float) -> Certificate:
        """Holds with probability at least 1 − δ over the sample. Raises `Inapplicable`."""

    def judge(self, evidence: Evidence, delta: float) -> Verdict:
        try:
            certificate = self.certify(evidence, delta)
        except Inapplicable as reason:
            return Verdict(self, reason=str(reason))
        assumptions = [_SAMPLING[evidence.provenance], *certificate.assumptions]
        frame = evidence.frame
        if (self.relies_on == "box" and frame.from_data) or (
            self.relies_on == "scale" and frame.rescaled
        ):
            text = f"Assumes a fixed {self.relies_on}; this one was taken from the data"
            assumptions.append(Assumption(Status.ASSUMED, text))
        return Verdict(self, certificate, assumptions=tuple(assumptions))
