"""This module arranges a chain as a waterfall, in which each bar is the slack of one link.

The waterfall has one column for each rung, and a last one for the bound. Links that are parted
only by rungs without a number share one hatched bar.
"""

import csv
import enum
import io
import math
from dataclasses import dataclass

from slt_core.chains.context import NOT_YET
from slt_core.chains.model import Amount, LinkKind, ProofChain, Rung, WhatIf
from slt_core.chains.wording import chance_text, error_text, rounded_up, signed_text
from slt_core.risk.true_risk import TOLERANCE

_STANDARD_ERRORS = 3
_KIND_NOTES = {LinkKind.ALWAYS: "holds always", LinkKind.MEANS: "compares means"}
_SHORT_NOTES = {"holds always": "always", "compares means": "on average"}


class Standing(enum.StrEnum):
    """This says how the links of one bar fare on the present sample."""

    HOLDS = "holds"
    TOO_CLOSE = "too close to tell"
    """The bar points down, but its numbers are not exact enough to say that the link failed."""
    FAILED = "failed here"
    UNKNOWN = "unknown"
    """The rung below it has no number."""


@dataclass(frozen=True)
class SlackBar:
    """A bar leads from one rung that has a number to the next that has one."""

    first: int
    last: int
    """These are the first and the last column that it spans."""
    kind: LinkKind
    start: Amount | None
    end: Amount
    standing: Standing
    void: bool
    """It is of kind P, and the points break the theorem, so it promises nothing."""

    @property
    def hatched(self) -> bool:
        return self.last > self.first or self.start is None

    @property
    def slack(self) -> float | None:
        return self.end.value - self.start.value if self.start else None

    @property
    def slack_text(self) -> str:
        return "" if self.slack is None else signed_text(self.slack)

    @property
    def remark(self) -> str:
        """These few words stand under the slack."""
        if not self.start:
            return ""
        if self.standing != Standing.HOLDS:
            return self.standing.value
        if self.start.lower != self.end.lower:
            return "or more" if self.end.lower else "or less"
        return "nothing lost" if self.slack_text == "+0" else ""


@dataclass(frozen=True)
class WaterfallColumn:
    """This holds the words under one column."""

    title: str
    note: str
    short_note: str
    """It takes the place of the note where the columns are narrow."""
    kind: LinkKind | None = None
    void: bool = False
    what_ifs: tuple[WhatIf, ...] = ()


@dataclass(frozen=True)
class Waterfall:
    """A waterfall holds all that is drawn and written in the picture of a whole chain."""

    heading: str
    summary: tuple[str, ...]
    """Of these sentences, the last is the one to keep where there is room for only one."""
    columns: tuple[WaterfallColumn, ...]
    target: Amount | None
    bars: tuple[SlackBar, ...]
    bound: float
    bound_text: str
    measured: float
    number_notes: tuple[str, ...]
    mark_notes: tuple[str, ...]
    """These explain the hatching and the dashes, as `number_notes` do the signs ≥ and ±."""

    def bar_at(self, column: int) -> SlackBar | None:
        return next((bar for bar in self.bars if bar.first <= column <= bar.last), None)


def waterfall_of(chain: ProofChain) -> Waterfall:
    bars, value = slack_bars(chain), rounded_up(chain.value)
    noun = chain.bound.target.noun.removeprefix("true ")
    heading, note = f"Why is the {noun} at most {value}?", "guaranteed"
    if chain.objections:
        heading, note, value = f"Why is {value} no guarantee?", "no guarantee", f"({value})"
    elif _standing(chain.rungs[0].amount, Amount(chain.value)) == Standing.FAILED:
        heading, note = f"Why is the {noun} above {value} this time?", "wrong here"
    elif chain.value >= 1:
        heading, note = f"Why does the proof only reach {value}?", "vacuous"
    columns = *(_column(chain, rung) for rung in chain.rungs), WaterfallColumn("Bound", note, note)
    target, summary = chain.rungs[0].amount, _summary(chain, bars)
    notes = _number_notes(chain), _mark_notes(chain, bars)
    return Waterfall(
        heading, summary, columns, target, bars, chain.value, value, chain.measured, *notes
    )


def slack_bars(chain: ProofChain) -> tuple[SlackBar, ...]:
    bars, start, first = [], chain.rungs[0].amount, 1
    for position, rung in enumerate(chain.rungs[1:], 1):
        if end := rung.amount:
            kinds = {each.step.kind for each in chain.rungs[first : position + 1]}
            kind = next(
                k for k in (LinkKind.PROBABLE, LinkKind.MEANS, LinkKind.ALWAYS) if k in kinds
            )
            void = kind == LinkKind.PROBABLE and bool(chain.objections)
            bars.append(SlackBar(first, position, kind, start, end, _standing(start, end), void))
            start, first = end, position + 1
    return tuple(bars)


def _standing(start: Amount | None, end: Amount) -> Standing:
    if not start:
        return Standing.UNKNOWN
    drop = start.value - end.value
    if drop < 1e-9:
        return Standing.HOLDS
    doubt = _STANDARD_ERRORS * math.hypot(start.error, end.error)
    doubt += TOLERANCE if start.integrated or end.integrated else 0
    return Standing.TOO_CLOSE if end.lower or drop <= doubt else Standing.FAILED


def _kind_note(chain: ProofChain, rung: Rung) -> str:
    """Says in which sense the link up to this rung holds."""
    kind = rung.step.kind
    if kind is None:
        return "the target" if rung.amount else "unknown"
    if kind != LinkKind.PROBABLE:
        return _KIND_NOTES[kind]
    return (
        "void"
        if chain.objections
        else f"chance ≥ {chance_text(chain.whole_delta * rung.step.share)}"
    )


def _column(chain: ProofChain, rung: Rung) -> WaterfallColumn:
    kind = rung.step.kind
    void = kind == LinkKind.PROBABLE and bool(chain.objections)
    note = _kind_note(chain, rung)
    short = _SHORT_NOTES.get(note, note.removeprefix("chance "))
    return WaterfallColumn(rung.step.title, note, short, kind, void, rung.what_ifs)


def bar_name(chain: ProofChain, bar: SlackBar) -> str:
    first, last = (chain.rungs[position].step.title for position in (bar.first, bar.last))
    return f"“{last}”" if bar.first == bar.last else f"the stretch “{first}” to “{last}”"


def _summary(chain: ProofChain, bars: tuple[SlackBar, ...]) -> tuple[str, ...]:
    if chain.objections:
        return "Each step that rests on chance is void.", f"{chain.objections[0].rstrip('.')}."
    if chain.lacks and chain.lacks != NOT_YET:
        lack = f"The {chain.bound.target.noun} has no number, since {chain.lacks}."
        return "Only what the sample gives is shown.", lack
    if failed := [bar for bar in bars if bar.standing == Standing.FAILED]:
        return (f"This sample is unlucky: {bar_name(chain, failed[0])} failed.",)
    if len(chain.rungs) == 2:
        return ("This proof has a single inequality.",)
    opening = "Each step of the proof gives something away."
    if any(rung.missing == NOT_YET for rung in chain.rungs):
        return opening, "Some steps have not been computed yet."
    if len(bars) == 1:
        return opening, "Here the steps cannot be measured one by one."
    widest = max(bars, key=lambda bar: bar.slack or 0)
    return opening, f"Here, {bar_name(chain, widest)} gives away the most."


def _number_notes(chain: ProofChain) -> tuple[str, ...]:
    amounts = [rung.amount for rung in chain.rungs if rung.amount]
    notes = []
    if any(amount.lower for amount in amounts):
        notes.append("≥ marks a lower estimate, from a search")
    if draws := [amount.draws for amount in amounts if error_text(amount)]:
        notes.append(f"Any ± is a standard error, of {min(draws):,} draws")
    return (*notes, chain.delta_note) if chain.delta_note else tuple(notes)


def _mark_notes(chain: ProofChain, bars: tuple[SlackBar, ...]) -> tuple[str, ...]:
    notes = []
    if any(bar.hatched for bar in bars):
        notes.append("Hatched steps have no numbers of their own")
    if chain.value > 1:
        notes.append("The dashed line marks a risk of 1")
    if any(rung.what_ifs for rung in chain.rungs):
        notes.append("A dashed line is a “what if”, not a bound")
    return tuple(notes)


def waterfall_csv(chain: ProofChain) -> str:
    """Returns one row for each rung, with unrounded numbers. An unknown one is left empty."""
    slacks = {bar.last: bar.slack for bar in slack_bars(chain)}
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(["step", "kind", "rung", "standard error", "lower estimate", "slack"])
    for position, rung in enumerate(chain.rungs):
        amount = rung.amount
        error, lower = (amount.error, amount.lower) if amount else (None, None)
        writer.writerow(
            [rung.step.title, rung.step.kind, rung.value, error, lower, slacks.get(position)]
        )
    return stream.getvalue()
