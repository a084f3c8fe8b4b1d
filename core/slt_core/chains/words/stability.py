"""This module holds the words of the bounds from compression, leave-one-out and a second fit."""

from slt_core.bounds.half_refit import DISAGREEMENT_SHARE, ERROR_SHARE
from slt_core.chains.model import LinkKind, ProofStep

_MEAN_SQUARE = r"\mathrm{E} \left(R - \frac{e}{n}\right)^2"
_BY_STABILITY = r"\frac{1}{2n} + 2 \beta_n + \beta_{n-1}"
_DIFFER = r"P(\hat{h} \ne g)"
_CAMPI, _KAARIAINEN = "Campi and Garatti (2023)", "after Kääriäinen (2005)"

SUBSETS = ProofStep(
    LinkKind.PROBABLE,
    "Share δ over subsets",
    "The other points are a hold-out",
    ("R", r"\mathrm{Binv}\left(e', n - d, \frac{\delta}{(n + 1) \, C(n, d)}\right)"),
    ("true risk", "its limit"),
    "Binv(e′, n − d, δ/((n + 1)·C(n, d)))",
    "The fit can be rebuilt from the kept points alone. Had that subset been fixed beforehand, "
    "the other points would be a hold-out. It was not, so all subsets of all sizes share δ, and "
    "the two dashed lines show what that costs.",
    "R d e′ C Binv",
    "Littlestone and Warmuth (1986)",
    ("union_bound", "prior"),
)
CHANGE = ProofStep(
    LinkKind.ALWAYS,
    "Chance of a change",
    "Every error would be kept",
    ("R", r"\alpha"),
    ("true risk", "chance of a change"),
    "α",
    "The learner keeps a few points, and the others make no difference to it. A new point that "
    "the fit gets wrong would change the kept set, and so would some that it gets right. So an "
    "error is no more likely than a change.",
    "R α",
    _CAMPI,
    ("kernels", "margin"),
)
FEW_KEPT = ProofStep(
    LinkKind.PROBABLE,
    "Few are kept",
    "A large α would keep more points",
    (r"\alpha", "t"),
    ("chance of a change", "its limit"),
    "t",
    "Each point that was not kept is a trial in which nothing changed. If α were large, so few "
    "points would rarely be kept. The theorem puts the limit t where "
    "δ·P(Bin(n, t) > d) = n·t·P(Bin(n, t) = d).",
    "α d Bin δ",
    _CAMPI,
    ("concentration", "intervals"),
)

MARKOV = ProofStep(
    LinkKind.PROBABLE,
    "Markov",
    "A square rarely far exceeds its mean",
    (r"R - \frac{e}{n}", rf"\sqrt{{\frac{{1}}{{\delta}} \, {_MEAN_SQUARE}}}"),
    ("this sample's gap", "its limit"),
    "e/n + √(E(R − e/n)²/δ)",
    "A leave-one-out error is a training point that the vote of the other points gets wrong. "
    "Their rate misses the true risk by a gap that varies from sample to sample. By Markov's "
    "inequality, its square exceeds its mean by a factor 1/δ with chance at most δ.",
    "R loo E δ",
    "Devroye and Wagner (1979)",
    ("concentration", "tails"),
)
STABILITY = ProofStep(
    LinkKind.MEANS,
    "Stability",
    "One point rarely changes a vote",
    (_MEAN_SQUARE, _BY_STABILITY),
    ("mean square gap", "its limit"),
    "e/n + √((1/2n + 2βₙ + βₙ₋₁)/δ)",
    "Multiply out the square, and compare its terms by swapping training points with test points. "
    "The terms cancel, except where deleting one point changes a vote. So a stable rule has a "
    "trustworthy leave-one-out error.",
    "R loo E β",
    "Bousquet and Elisseeff (2002)",
    ("neighbours", "fixed"),
)
COUNTING = ProofStep(
    LinkKind.MEANS,
    "Count the voters",
    "Assume that every vote is close",
    (_BY_STABILITY, r"\frac{v}{n}"),
    ("for this distribution", "for any"),
    "e/n + √(v/nδ)",
    "At any place at most p neighbours can overturn the vote: a bare majority of the k for two "
    "classes, and all k for more. So βⱼ ≤ p/j, whatever the distribution. This is loose when most "
    "votes are not close at all.",
    "β v k n",
    "Rogers and Wagner (1978)",
    ("neighbours", "fixed"),
)
STONE = ProofStep(
    LinkKind.PROBABLE,
    "Stone and McDiarmid",
    "One point sways few others",
    (r"\mathrm{E} \, R", r"\frac{e}{n} + (12k + 1) \, \varepsilon"),
    ("mean risk", "its limit"),
    "e/n + (12k + 1)·ε",
    "By Stone's lemma, a point in the plane is among the k nearest of at most 6k others. Moving "
    "it therefore changes at most 12k + 1 leave-one-out errors. By McDiarmid's inequality, their "
    "rate is rarely far below its mean, which is the mean risk.",
    "E R loo k ε",
    "Blanchard, Lemma 4.7 and Theorem 6.2",
    ("neighbours", "cones"),
)

TRIANGLE = ProofStep(
    LinkKind.ALWAYS,
    "Triangle",
    "Compare with a second fit",
    ("R", f"R(g) + {_DIFFER}"),
    ("true risk", "through the second fit"),
    "R(g) + P(ĥ ≠ g)",
    "The fit has seen every point, so none is left to test it. A second fit g to half of the "
    "points leaves the other half free. Wherever the fit errs, g either errs too or gives a "
    "different answer.",
    "R fit R(g) P",
    _KAARIAINEN,
    ("regression", "bias"),
)
SECOND_HALF = ProofStep(
    LinkKind.PROBABLE,
    "Test on the rest",
    "The second half is a hold-out for g",
    ("R(g)", rf"\mathrm{{Binv}}(e', m, {ERROR_SHARE} \, \delta)"),
    ("risk of g", "its limit"),
    f"Binv(e′, m, {ERROR_SHARE}δ) + P(ĥ ≠ g)",
    "The second fit never saw the second half, so its errors there are like tosses of a coin. A "
    "larger risk would rarely give so few errors. This step spends most of δ.",
    "g R(g) e′,m δ Binv",
    "Blanchard, Proposition 3.1",
    ("concentration", "intervals"),
    share=ERROR_SHARE,
)
UNLABELLED = ProofStep(
    LinkKind.PROBABLE,
    "Unlabelled points",
    "Count where the two fits differ",
    (_DIFFER, rf"\mathrm{{Binv}}(D, u, {DISAGREEMENT_SHARE} \, \delta)"),
    ("they differ", "its limit"),
    f"Binv(e′, m, {ERROR_SHARE}δ) + Binv(D, u, {DISAGREEMENT_SHARE}δ)",
    "To see whether two rules differ at a point, we do not need its class. So many unlabelled "
    "points from the distribution can measure this closely, again like tosses of a coin. This "
    "step spends the rest of δ.",
    "g D δ Binv",
    _KAARIAINEN,
    ("concentration", "intervals"),
    share=DISAGREEMENT_SHARE,
)
