"""This module holds the statements and the readings of the local Rademacher lab's views."""

from collections.abc import Sequence
from dataclasses import replace

from slt_core.common.formatting import format_number
from slt_core.labs.base import DrawButtons, Symbol, View
from slt_core.theory.local_rademacher.peeling import ShellBounds, Shells

MOVES = {"shrink": "Shrink the ball", "measure": "Measure ψ"}
ITS_MEAN = "Its mean is ψ(r)"
COPIED = 2
"""When independence is broken, a sample is made of copies of this many points."""

_FIXED = Symbol("r*", "the fixed point, where ψ(r) = r", "bayes")
_BALL = Symbol("ball", "the lines with a risk of r at most")
_PSI, _STAR = r"\textcolor{risk}{\psi(r)}", r"\textcolor{bayes}{r^{*}}"

_SHRINK = View(
    title="The ball",
    settings=("move", "data", "n", "r", "steps", "seed"),
    theorem="The fixed point",
    assumes="The n points are independent draws, and each rule is a line.",
    idea="With probability 1 − δ, every line pays only r*, and not the whole class's ψ(1):",
    formula=(rf"R\leq K\,(\hat R+{_STAR}+\ln(1/\delta)/n)",),
    symbols=(
        Symbol("R, R̂", "a line's true risk, and its training error"),
        _BALL,
        Symbol(
            "ψ(r)",
            "their room for luck: how well their errors can match random signs",
            "risk",
        ),
        _FIXED,
        Symbol("K", "a constant"),
    ),
    why=(
        "A gap R − R̂ is luck, so in the ball it is about ψ(r) at most.",
        "If R̂ = 0, the risk is the gap.",
        "So such a line lies in the smaller ball of size ψ(r). Repeat.",
    ),
    source="Bousquet, lecture 2. The pictures estimate each risk by R̂.",
    hint="Keep pressing “go”, until the ball stops shrinking.",
    results={"fixed_point": ("curve.r*",), "fixed_point_bound": ()},
)
BALL = {
    "shrink": _SHRINK,
    "measure": replace(
        _SHRINK,
        settings=("move", "data", "n", "r", "seed"),
        theorem="The local average",
        assumes="Toss a sign for each point. Lines outside the ball have their losses scaled down "
        "to fit, so that ψ has no jumps.",
        idea="ψ(r) is the mean best agreement with the signs. It grows no faster than √r, so it "
        "equals r only once.",
        formula=(
            rf"{_PSI}=E\,\max_h\tfrac{{a_h}}{{n}}\sum_i\sigma_i\,\ell_i(h)",
            r"a_h=\min(1,\sqrt{r/\hat R(h)})",
        ),
        symbols=(
            _BALL,
            Symbol("ℓ_i(h)", "1 if line h errs on point i, or else 0"),
            Symbol("R̂", "the training error, which estimates the risk"),
            Symbol("a_h", "the scale, which is 1 in the ball"),
            Symbol("σ_i", "a sign from a fair coin"),
            Symbol("E", "the mean over the signs; a negative best counts as 0"),
        ),
        why=(),
        hint="Drag the knob to shrink the ball, and watch the green dot fall.",
        draws=DrawButtons("Toss new signs"),
        results={"next_radius": (f"chart.{ITS_MEAN}",), "local": (), "fixed_point": ()},
    ),
}
MEASURE_READING = (
    "A line with few errors has few losses to agree with the signs, so the cloud narrows to the "
    "left, and a smaller ball has a smaller ψ. The arrows scale outer lines towards (0, 0)."
)

NORMALISED = View(
    title="Normalised gaps",
    settings=("data", "n", "r", "delta", "copies", "seed"),
    theorem="Relative deviations",
    assumes="The n points are independent draws from one distribution.",
    idea="A loss has variance R(1 − R), so gaps shrink like √R for good lines. With probability "
    "1 − δ or more:",
    formula=(
        r"\textcolor{bayes}{c}=\max_h\,(R(h)-\hat R(h))/\sqrt{R(h)}",
        r"\leq 2\sqrt{\ln(4\,\Gamma(2n)/\delta)/n}",
    ),
    symbols=(
        Symbol("R, R̂", "the true risk of a line h, and its training error"),
        Symbol("c", "the least number for which the curve c·√R lies over every gap", "bayes"),
        Symbol("r", "the risk at which you compare the two limits"),
        Symbol("Γ(2n)", "the most ways in which lines can label 2n points"),
    ),
    source="Bousquet, lecture 2 (Vapnik and Chervonenkis)",
    hint="Drag the knob towards the good lines, and compare the two arrows there.",
    broken_by={
        "copies": f"The sample is now copies of {COPIED} points, which are not independent."
    },
    results={"normalised": ("curve.c·√R", "curve.c"), "curved": (), "bound": ("curve.bound",)},
)

PEELING = View(
    title="Peeling",
    settings=("data", "n", "shells", "delta", "no_variance"),
    theorem="Talagrand's inequality",
    assumes="The n points are independent draws. Beforehand, the lines are sorted by true risk "
    "into K groups, or shells: above ½, from ¼ to ½, and so on.",
    idea="Each shell gets its own bound, which is low if its losses vary little. With probability "
    "1 − δ or more, in every shell:",
    formula=(
        r"\textcolor{risk}{Z}\leq\textcolor{bayes}{E\,Z}"
        r"+\textcolor{holdout}{\sqrt{\tfrac{2t}{n}(v+2E\,Z)}}+\tfrac{t}{3n}",
    ),
    symbols=(
        Symbol("Z", "the shell's largest gap: true risk less training error", "risk"),
        Symbol("E Z", "its mean, here simulated", "bayes"),
        Symbol("v", "the largest variance of a loss in the shell, R(1 − R)", "holdout"),
        Symbol("t", "ln(K/δ), since the shells share δ; an empty one does not count"),
    ),
    source="Bousquet, lecture 2. McDiarmid's bound, which ignores v, is E Z + √(t/(2n)).",
    hint="Drag the knob left to peel off a shell, and right to put it back. Then draw samples.",
    draws=DrawButtons("Draw a sample", unaffected_by=("delta", "no_variance")),
    broken_by={
        "no_variance": "The variance term is left out, as if Z never strayed from its mean."
    },
    results={
        "shell_bound": ("curve.bound", "curve.variance term"),
        "misses": (),
        "unpeeled": ("curve.unpeeled",),
    },
)

KERNEL = View(
    title="Eigenvalues",
    settings=("data", "n", "sigma", "axis", "r", "seed"),
    theorem="A kernel's local average",
    assumes="F holds the weighted sums f of kernel bumps, of length 1 at most. The ball keeps "
    "those whose mean square on the n points is at most r.",
    idea="It cuts F's long axes, which leaves less room to fit noise:",
    formula=(
        rf"\mathrm{{Rad}}\leq{_PSI}=\sqrt{{\tfrac{{2}}{{n}}\,\Sigma_j\min(r,\textcolor{{4}}{{\lambda_j}})}}",
    ),
    symbols=(
        Symbol("Rad", "the ball's mean best agreement with signs σ_i (unrelated to the width σ)"),
        Symbol(
            "λ_j",
            "eigenvalue j of the matrix of k(x, x′)/n, for the kernel k and all pairs of points",
            4,
        ),
    ),
    why=(
        "Each eigenvector is a pattern of values on the points, and f is a mix of these patterns.",
        "F allows at most √λ_j of pattern j, so it is an ellipsoid. The ball allows at most √r.",
        "The smaller limit counts. Add the squares over the patterns.",
    ),
    source="Bousquet, lecture 4 (Mendelson)",
    hint="Drag the knob under the ball upwards, and watch the ball cut the ellipse.",
    results={"psi": (), "fixed_point": (), "global_psi": ()},
)


def shrink_reading(radii: Sequence[float], fixed: float, *, empty: bool) -> str:
    """Says what the next step does. The last two `radii` are r and ψ(r)."""
    r, psi = (format_number(each) for each in radii[-2:])
    if abs(radii[-2] - fixed) <= 0.1 * fixed:
        found = (
            "Now ψ(r) is about r, so repeating the argument gains nothing: this is the fixed "
            "point. It falls about as 1/n, while the whole class's ψ(1) falls only as 1/√n."
        )
    elif radii[-2] > fixed:
        found = (
            f"A line with no training errors and a risk of at most {r} has a gap of about {psi} at "
            "most. But its gap is its risk! So it lies in a smaller ball, and we can argue again."
        )
    else:
        found = (
            f"This ball is too small: its gaps, about {psi}, exceed its r of {r}, so the argument "
            "gives nothing. Steps from here lead back up to r*."
        )
    return found + (" No line is this good here, so training errors count too." if empty else "")


def normalised_reading(misses: float, bound: float, *, lower: bool, copies: bool) -> str:
    if bound >= 1:
        return "No c can exceed 1, so on this few points the bound says nothing. Raise n."
    if copies:
        return (
            f"Copies tell no more than the {COPIED} points do, but the bound counts all n. It "
            f"fails in {misses:.0%} of the simulated samples."
        )
    here = (
        "At your r the curve is the lower, so it promises more for the good lines, which a "
        "learner picks."
        if lower
        else "At your r the curve is the higher, but it is lower where the risk is small."
    )
    return (
        f"The flat limit and the curve both just cover every gap. {here} The bound on c fails in "
        f"{misses:.0%} of the simulated samples."
    )


def peeling_reading(shells: Shells, bounds: ShellBounds, whole: float, *, no_variance: bool) -> str:
    if no_variance:
        return (
            "A bound on the mean is no bound on one sample: Z often lies above its mean. Draw many "
            "samples, and count how often some shell is over its bound."
        )
    if len(shells) == 1:
        return (
            "With one shell, every line pays for the largest variance, which lines with a risk "
            "near ½ have. Peeling helps only if some lines have a much smaller risk."
        )
    own = bounds.talagrand[-1]
    if own >= whole:
        return (
            "Peeling has not helped yet. The shell on the left still has lines whose losses vary a "
            "lot, and it now has only a share of δ. It needs a shell of lines with a small risk."
        )
    rival = "lower" if bounds.mcdiarmid[-1] < own else "higher"
    return (
        f"A learner picks from the best lines, on the left. They have v = "
        f"{format_number(shells.variances[-1])}, and peeling takes their bound from "
        f"{format_number(whole)} to {format_number(own)}; McDiarmid's is {rival}. The worst "
        "lines pay a little, as the shells share δ."
    )


def kernel_reading(cut: int, n: int, whole: float, in_ball: float, fixed: float) -> str:
    """Compares how far the best function gets along the signs, in the class and in the ball."""
    far, near = f"{whole:.2f}", f"{in_ball:.2f}"
    found = f"the ball cuts the best agreement from {far} (orange) to {near} (purple)"
    if far == near:
        found = f"the best agreement is {far}, with the ball or without, as F is short that way"
    return (
        f"Along the green signs, {found}. It limits {cut} of the {n} patterns. The rate of "
        f"learning is set by r* = {format_number(fixed)}, where ψ(r) = r."
    )
