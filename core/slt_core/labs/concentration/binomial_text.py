"""This module holds the words of the concentration lab's views of one test of one rule."""

from dataclasses import replace

from slt_core.common.formatting import counted, format_number
from slt_core.labs.base import DrawButtons, Symbol, View

COPIES = 10
"""How many identical points make a group, when the user breaks their independence."""
_COPIED = {
    "copied": f"The points now come in groups of {COPIES} copies, so they are not independent."
}
BOUND_PAIRS = {"chernoff": "Chernoff, Hoeffding", "bernstein": "Bennett, Bernstein"}
METHODS = {"normal": "Normal", "clopper_pearson": "Clopper–Pearson", "hoeffding": "Hoeffding"}

START_N, START_P = 20, 0.3
"""Both routes to a limit lead from this test: one keeps its p, and the other its np."""

TESTED = "A fixed rule is tested on n independent points."
RISK = Symbol("p", "the true risk: the chance of an error", "bayes")
_TEST_ERROR = Symbol("p̂", "the test error: the share of errors")
_DEVIATION = Symbol("t", "how far below p counts as far", "error")
_COUNT = Symbol("S", "the number of errors in the test")
_TAIL = r"\textcolor{error}{P(\hat p\leq p-t)}"


def _tail_results(*shown: str) -> dict[str, tuple[str, ...]]:
    return {f"tail_{name.lower()}": (f"curve.{name}",) for name in shown}


def _coverage_results(shown: str) -> dict[str, tuple[str, ...]]:
    others: dict[str, tuple[str, ...]] = {f"coverage_{key}": () for key in (*METHODS, "drawn")}
    return others | {f"coverage_{shown}": (f"curve.{METHODS[shown]}",)}


_CHERNOFF_AND_HOEFFDING = View(
    title="Tails",
    settings=("n", "p", "t", "bounds", "copied"),
    theorem="Chernoff's and Hoeffding's bounds",
    assumes=TESTED,
    idea="Its test error is seldom far below its true risk.",
    formula=(
        rf"{_TAIL}\leq\textcolor{{4}}{{e^{{-n\,\mathrm{{kl}}(p-t,\,p)}}}}"
        r"\leq\textcolor{0}{e^{-2nt^2}}",
        r"\mathrm{kl}(q,p)=q\ln\tfrac{q}{p}+(1-q)\ln\tfrac{1-q}{1-p}",
    ),
    symbols=(RISK, _TEST_ERROR, _DEVIATION, Symbol("kl", "how unlike two coins are", 4)),
    source="Blanchard, Proposition 3.4 and Corollary 3.9",
    hint="Drag the red line's knob to move t. Then run tests, and see how few land in the tail.",
    draws=DrawButtons("Run a new test", unaffected_by=("t", "bounds")),
    broken_by=_COPIED,
    results=_tail_results("Chernoff", "Hoeffding"),
)
TAILS = {
    "chernoff": _CHERNOFF_AND_HOEFFDING,
    "bernstein": replace(
        _CHERNOFF_AND_HOEFFDING,
        theorem="Bennett's and Bernstein's bounds",
        idea="The smaller the variance, the rarer is a low test error.",
        formula=(
            rf"{_TAIL}\leq\textcolor{{4}}{{\exp\left(-\tfrac{{nv}}{{p^2}}\,"
            r"\phi\left(\tfrac{pt}{v}\right)\right)}",
            r"\leq\textcolor{0}{\exp\left(-\tfrac{nt^2}{2v+2t/3}\right)}",
        ),
        symbols=(
            RISK,
            _TEST_ERROR,
            _DEVIATION,
            Symbol("v", "the variance, p(1 − p)"),
            Symbol("ϕ(u)", "(1 + u) ln(1 + u) − u", 4),
        ),
        source="Bousquet, lecture 2",
        results=_tail_results("Bennett", "Bernstein"),
    ),
}

LIMITS = View(
    title="Two limits",
    settings=("n", "p"),
    theorem="Two limits of the binomial law",
    assumes=TESTED,
    idea="As n grows, the law of its number of errors becomes normal if p stays fixed, and Poisson "
    "if np does.",
    formula=(
        r"\frac{S-np}{\sqrt{np(1-p)}}\to\textcolor{0}{N(0,1)}",
        r"P(S=k)\to\textcolor{4}{e^{-np}\,(np)^k/k!}",
    ),
    symbols=(
        Symbol("p", "the true risk: the chance of an error"),
        Symbol("S, k", "the error count, and a value of it"),
        Symbol("N(0, 1)", "the standard normal law", 0),
        Symbol("misfit", "the largest error that a limit makes in P(S ≤ k), over all k"),
    ),
    source="Blanchard, section 3.1; Bousquet, lecture 2",
    hint="Drag the upper knob to the right, and then the lower. Which dots settle on the bars?",
    results={
        "normal_distance": ("curve.normal, p fixed",),
        "poisson_distance": ("curve.Poisson, np fixed",),
    },
)

_LIMIT = Symbol("U", "the upper limit: after the test, we claim that p is at most U")
_NORMAL = View(
    title="Intervals",
    settings=("n", "p", "delta", "method", "seed"),
    theorem="The normal upper limit",
    assumes=TESTED,
    idea="We do not know p, so we claim an upper limit U. It should cover p, that is, be at least "
    "p, with a chance of 1 − δ. This one does so only as n grows.",
    formula=(r"U=\hat p+z\sqrt{\hat p(1-\hat p)/n}", r"\textcolor{error}{P(U<p)}\to\delta"),
    symbols=(
        RISK,
        _TEST_ERROR,
        _LIMIT,
        Symbol("z", "what a normal variable exceeds with chance δ"),
    ),
    source="Blanchard, section 3.1",
    hint="Drag p. A test misses if its limit falls short of p. Add up the red chances.",
    draws=DrawButtons("Run a new test", unaffected_by=("delta", "method")),
    results=_coverage_results("normal"),
)
_HOLDS = r"\textcolor{error}{P(U<p)}\leq\delta"
INTERVALS = {
    "normal": _NORMAL,
    "clopper_pearson": replace(
        _NORMAL,
        theorem="Clopper and Pearson's limit",
        idea="Take the largest risk under which so few errors are still plausible. It covers p "
        "with a chance of at least 1 − δ.",
        formula=(r"U=\max\{u : P(\mathrm{Bin}(n,u)\leq S)\geq\delta\}", _HOLDS),
        symbols=(RISK, _COUNT, _LIMIT, Symbol("Bin(n, u)", "that number, if the risk were u")),
        source="Blanchard, Proposition 3.1 and Lemma 3.2",
        results=_coverage_results("clopper_pearson"),
    ),
    "hoeffding": replace(
        _NORMAL,
        theorem="Hoeffding's limit",
        idea="Adding a fixed width to the test error covers p with a chance of at least 1 − δ.",
        formula=(r"U=\hat p+\sqrt{\ln(1/\delta)/(2n)}", _HOLDS),
        symbols=(RISK, _TEST_ERROR, _LIMIT),
        source="Blanchard, Corollary 3.10",
        results=_coverage_results("hoeffding"),
    ),
}


def tails_reading(cutoff: float, exact: float, bounds: dict[str, float], *, copied: bool) -> str:
    """`bounds` has the two that are shown, by name."""
    beaten = [name for name, bound in bounds.items() if exact > bound * (1 + 1e-9)]
    moral = "Both bounds use the true variance, which is small for a good rule."
    if beaten:
        moral = f"That is more than {beaten[-1]} allows, because copies add no information."
    elif copied:
        moral = "Nothing promises the bounds now. See where the red curve crosses them."
    elif "Hoeffding" in bounds:
        moral = "Hoeffding allows for the largest variance, ¼, whatever p is."
    return (
        f"The test error is {format_number(round(cutoff, 9))} or less with the chance "
        f"{format_number(exact)}, which is the sum of the red bars. {moral}"
    )


def limits_reading(n: int, p: float, to_normal: float, to_poisson: float) -> str:
    """The last two numbers are the misfits of the two laws."""
    mean = format_number(n * p)
    if min(to_normal, to_poisson) > 0.01:
        closer = "normal" if to_normal < to_poisson else "Poisson"
        return (
            f"A test of {n:,} points expects {mean} errors. The {closer} law is the closer, but "
            "neither fits to within 0.01 yet. Each knob makes the test larger in its own way."
        )
    if to_normal < to_poisson:
        return (
            f"This test expects {mean} errors, and the blue dots of the normal law sit on the "
            "bars. With p fixed, a large test has many errors, so the bell gives good error bars."
        )
    return (
        f"Errors are rare here: {mean} in {n:,} points. The orange dots of the Poisson law sit on "
        "the bars, and fit better than the bell. So for a very good rule, do not trust error bars "
        "that come from the bell."
    )


def intervals_reading(method: str, missing_counts: int, coverage: float, delta: float) -> str:
    tests = f"Tests with fewer than {counted(missing_counts, 'error')} miss p"
    if missing_counts < 2:
        tests = "Only a test without errors misses p" if missing_counts else "No test can miss p"
    verdict = "which keeps" if coverage >= 1 - delta - 1e-12 else "which breaks"
    moral = (
        " After no errors it claims a risk of 0. Try the other limits."
        if method == "normal"
        else ""
    )
    return (
        f"{tests}. So the {METHODS[method]} limit covers p with the chance {coverage:.1%}, "
        f"{verdict} its promise of {100 * (1 - delta):.6g}%.{moral}"
    )
