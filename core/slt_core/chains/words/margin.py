"""This module holds the words of the margin bounds."""

from dataclasses import replace

from slt_core.chains.model import LinkKind, ProofStep

_BY_SIGNS = r"\frac{2 \Lambda}{n} \, \mathrm{E} \|S\|"
_BY_TRACE = r"\frac{2 \Lambda}{n} \, \mathrm{E} \sqrt{\mathrm{tr} \, T}"
_MEAN_GAP, _MEAN_RAD = r"\mathrm{E} \, Z_r", r"2 \, \mathrm{E} \, \mathrm{Rad}_r"

RAMP = ProofStep(
    LinkKind.ALWAYS,
    "Ramp loss",
    "Charge for near misses too",
    ("R", "R_r"),
    ("true risk", "true ramp loss"),
    "Rᵣ",
    "A point's margin is its class y = ±1 times the score f(x), scaled to norm 1. The ramp loss is "
    "1 for an error, and falls to 0 as the margin grows to 1/Λ. It is never below the error, and "
    "unlike the error it changes gradually with the score.",
    "R ramp Λ",
    "Bousquet, loss functions",
    ("losses", "calibration"),
)
WORST_GAP = ProofStep(
    LinkKind.ALWAYS,
    "Worst gap",
    "Pay for the worst gap",
    (r"R_r - \hat{R}_r", "Z_r"),
    ("this score's gap", "the worst gap"),
    "R̂ᵣ + Zᵣ",
    "The fit was chosen after seeing the sample, so we cannot treat it as fixed. But its scaled "
    "score has norm 1, so its gap is no larger than the worst gap of any such score.",
    "ramp Zr",
    "Blanchard, section 6.1",
    ("kernels", "margin"),
)
MCDIARMID = ProofStep(
    LinkKind.PROBABLE,
    "McDiarmid",
    "The worst gap stays near its mean",
    ("Z_r", _MEAN_GAP + r" + \varepsilon'"),
    ("on this sample", "its mean, plus ε′"),
    "R̂ᵣ + E Zᵣ + ε′",
    "Replacing one point moves the worst gap by at most 1/n, so by McDiarmid's inequality it "
    "rarely exceeds its mean by much. The bound tries 40 slopes for the ramp and keeps the best, "
    "so each slope gets δ/40.",
    "Zr ramp,short E ε′ δ",
    "Blanchard, Proposition 6.4",
    ("concentration", "mcdiarmid"),
)
SIGNS = ProofStep(
    LinkKind.MEANS,
    "Ghosts and signs",
    "Ask how well the losses fit noise",
    (_MEAN_GAP, _MEAN_RAD),
    ("mean worst gap", "agreement with noise"),
    "R̂ᵣ + 2 E Radᵣ + ε′",
    "Replace the true loss by the loss on a second, ghost sample, and swap each point with its "
    "ghost on the toss of a coin. Letting each of the two samples pick its own score can only "
    "add. What remains is twice the best agreement with those tosses.",
    "Zr Radr ramp,short E ε′",
    "Blanchard, Theorem 6.5",
    ("rademacher", "ghost"),
)
CONTRACTION = ProofStep(
    LinkKind.MEANS,
    "Contraction",
    "Take the ramp off again",
    (_MEAN_RAD, _BY_SIGNS),
    ("of the losses", "of the scores"),
    "R̂ᵣ + 2Λ E ‖S‖/n + ε′",
    "The ramp stretches a difference between two scores by at most its slope. So the losses fit "
    "noise at most Λ times as well as the scores do. The best score of norm 1 points along S, and "
    "its agreement is ‖S‖/n.",
    "Radr Λ S E ramp,short ε′",
    "Blanchard, Proposition 6.9",
    ("rademacher", "calculus"),
)
JENSEN = ProofStep(
    LinkKind.MEANS,
    "Jensen",
    "Average the signs away",
    (_BY_SIGNS, _BY_TRACE),
    ("mean length", "root of the mean square"),
    "R̂ᵣ + 2Λ E √(tr T)/n + ε′",
    "By Jensen's inequality, the mean length of S is at most the root of its mean square. In that "
    "square, a product of two different signs has mean 0, so only the squared lengths survive.",
    "Λ S tr E ramp,short ε′",
    "Blanchard, Proposition 6.11",
    ("rademacher", "kernel"),
)
KAPPA = ProofStep(
    LinkKind.ALWAYS,
    "Longest feature",
    "Take the longest feature vector",
    (_BY_TRACE, r"\frac{2 \Lambda \kappa}{\sqrt{n}}"),
    ("for these samples", "for any sample"),
    "R̂ᵣ + 2Λκ/√n + ε′",
    "Each term of tr T is the squared length of one point's feature vector, and none "
    "exceeds κ². The number of features never entered the proof. That is why the bound works even "
    "when there are infinitely many.",
    "Λ tr κ E ramp,short ε′",
    "Blanchard, Proposition 6.11",
    ("kernels", "gram"),
)

JOINT_MCDIARMID = replace(
    MCDIARMID,
    heading="Measure the noise on this sample",
    inequality=(r"Z_r - 2 \, \mathrm{Rad}_r", rf"{_MEAN_GAP} - {_MEAN_RAD} + 3 \varepsilon'"),
    sides=("on this sample", "its mean, plus 3ε′"),
    rung="R̂ᵣ + 2 Radᵣ + 3ε′ + E Zᵣ − 2 E Radᵣ",
    reason="We want to use this very sample's Radᵣ, so we treat Zᵣ − 2 Radᵣ as one quantity. "
    "Replacing one point moves it by at most 3/n, so by McDiarmid's inequality it rarely exceeds "
    "its mean by much. Each of the 40 slopes that the bound tries gets δ/40.",
    symbols="Zr Radr ramp,short E ε′ δ",
    source="Blanchard, Theorem 6.2",
)
JOINT_SIGNS = replace(SIGNS, rung="R̂ᵣ + 2 Radᵣ + 3ε′")
_ON_THIS_SAMPLE = r"\frac{2 \Lambda}{n} \, \mathrm{E} \|S\|"
CONTRACTION_HERE = replace(
    CONTRACTION,
    kind=LinkKind.ALWAYS,
    inequality=(r"2 \, \mathrm{Rad}_r", _ON_THIS_SAMPLE),
    rung="R̂ᵣ + 2Λ E ‖S‖/n + 3ε′",
    symbols="Radr Λ S Eσ ramp,short ε′",
)
JENSEN_HERE = replace(
    JENSEN,
    kind=LinkKind.ALWAYS,
    inequality=(_ON_THIS_SAMPLE, r"\frac{2 \Lambda}{n} \sqrt{\mathrm{tr} \, T}"),
    rung="R̂ᵣ + 2Λ √(tr T)/n + 3ε′",
    symbols="Λ S tr Eσ ramp,short ε′",
)
