"""This module holds the words of the VC, Rademacher and chaining bounds."""

from dataclasses import replace

from slt_core.chains.model import LinkKind, ProofStep

_GHOST_GAP = r"\mathrm{E} \, \sup_h \, [\hat{R}'(h) - \hat{R}(h)]"
_MEAN_AGREEMENT = r"\mathrm{E} \, \mathrm{Rad}"
_MASSART = r"\mathrm{E} \sqrt{\frac{2 \ln N}{n}}"

WORST_GAP = ProofStep(
    LinkKind.ALWAYS,
    "Worst gap",
    "Pay for the worst gap",
    (r"R(\hat{h}) - \hat{R}(\hat{h})", r"\sup_h \, [R(h) - \hat{R}(h)]"),
    ("this {rule}'s gap", "the worst gap"),
    "R̂ + Z",
    "The fitted {rule} was chosen after seeing the sample, so we cannot treat it as fixed. But it "
    "belongs to the class, so its gap is no larger than the worst gap Z of any {rule} in it.",
    "fit R(h) R̂ sup",
    "Blanchard, section 6.1",
    ("union_bound", "best"),
)
MCDIARMID = ProofStep(
    LinkKind.PROBABLE,
    "McDiarmid",
    "The worst gap stays near its mean",
    ("Z", r"\mathrm{E} \, Z + \varepsilon"),
    ("on this sample", "its mean, plus ε"),
    "R̂ + E Z + ε",
    "Replacing one point changes every training error, and so the worst gap, by at most 1/n. "
    "McDiarmid's inequality says that such a quantity exceeds its mean by more than ε with chance "
    "at most δ. This is the only step that an unlucky sample can break.",
    "Z E ε δ R̂",
    "Blanchard, Proposition 6.4",
    ("concentration", "mcdiarmid"),
)
GHOST = ProofStep(
    LinkKind.MEANS,
    "Ghost sample",
    "Trade the truth for a second sample",
    (r"\mathrm{E} \, Z", _GHOST_GAP),
    ("gap to the truth", "gap to the ghosts"),
    "R̂ + E sup(R̂′ − R̂) + ε",
    "Imagine a second sample of the same size, called the ghost sample. A {rule}'s true risk is "
    "its mean error there. Picking the worst {rule} after seeing the ghosts too can only widen "
    "the mean gap, and now only finitely many points matter.",
    "Z E R̂ ghost sup ε",
    "Blanchard, Theorem 6.5",
    ("rademacher", "ghost"),
)
SIGNS = ProofStep(
    LinkKind.MEANS,
    "Random signs",
    "Ask how well the class fits noise",
    (_GHOST_GAP, _MEAN_AGREEMENT),
    ("gap to the ghosts", "agreement with noise"),
    "R̂ + E Rad + ε",
    "A point and its ghost are equally likely to have come the other way round, so we may swap "
    "each pair on the toss of a coin, σᵢ = ±1. Letting each of the two samples then pick its own "
    "{rule} can only add. What remains, Rad, measures how well the class can fit coin tosses.",
    "Rad E R̂ ghost ε",
    "Blanchard, Theorem 6.5",
    ("rademacher", "signs"),
)
MASSART = ProofStep(
    LinkKind.MEANS,
    "Count labellings",
    "Few labellings cannot fit noise",
    (_MEAN_AGREEMENT, _MASSART),
    ("agreement with noise", "limit for N labellings"),
    "R̂ + E √(2 ln N/n) + ε",
    "Rules that label the sample alike count as one. A single labelling agrees with coin tosses "
    "by about 1/√n, and by Massart's lemma the best of N does at most √(2 ln N) times better. "
    "That is loose when the labellings resemble each other, as those of nearby rules do.",
    "Rad,short N E R̂ ε",
    "Blanchard, Theorem 6.16 and Lemma 6.17",
    ("chaining", "cover"),
)
GROWTH = ProofStep(
    LinkKind.ALWAYS,
    "Growth function",
    "Take the most labellings possible",
    (_MASSART, r"\sqrt{\frac{2 \ln \Gamma(n)}{n}}"),
    ("for these samples", "for any sample"),
    "R̂ + √(2 ln Γ(n)/n) + ε",
    "No sample has more labellings than the growth function Γ(n), which needs no distribution. "
    "Sauer's lemma, or for lines Cover's formula, shows that it grows like a power of n and not "
    "like 2ⁿ. So this term shrinks to 0 as n grows.",
    "N E R̂ ε",
    "Blanchard, Theorem 6.19; Cover (1965)",
    ("shattering", "wall"),
)
CHAINING = ProofStep(
    LinkKind.MEANS,
    "Chaining",
    "Cover the class at every scale",
    (_MEAN_AGREEMENT, r"\frac{24 \, I}{\sqrt{n}}"),
    ("agreement with noise", "Dudley's limit"),
    "R̂ + 24 I/√n + ε",
    "A cover is a short list of rules that has one close to every {rule}. Chaining reaches each "
    "{rule} through ever finer covers, and pays for each small correction separately. That "
    "removes the ln n of the VC bound, but its constant is very large.",
    "Rad,short E I R̂ ε",
    "Bousquet, chaining; Haussler (1995)",
    ("chaining", "dudley"),
)

JOINT_MCDIARMID = replace(
    MCDIARMID,
    heading="Measure the noise on this sample",
    inequality=(r"Z - \mathrm{Rad}", rf"\mathrm{{E}} \, Z - {_MEAN_AGREEMENT} + 3 \varepsilon"),
    sides=("on this sample", "its mean, plus 3ε"),
    rung="R̂ + Rad + 3ε + E Z − E Rad",
    reason="We want to simulate Rad on this very sample, so we treat Z − Rad as one quantity and "
    "spend δ only once. Replacing a point and its signs moves it by at most 3/n. By McDiarmid's "
    "inequality it exceeds its mean by more than 3ε with chance at most δ.",
    symbols="Z Rad,short E ε R̂",
    source="Blanchard, Theorem 6.2",
)
JOINT_GHOST = replace(
    GHOST, rung="R̂ + Rad + 3ε + E sup(R̂′ − R̂) − E Rad", symbols=GHOST.symbols + " Rad,short"
)
JOINT_SIGNS = replace(SIGNS, rung="R̂ + Rad + 3ε")

WORST_RELATIVE_GAP = replace(
    WORST_GAP,
    heading="Pay for the worst relative gap",
    inequality=(r"(R - \hat{R}) / \sqrt{R}", "W"),
    sides=("this {rule}'s", "the worst"),
    rung="(W/2 + √(W²/4 + R̂))²",
    reason="The training error of a {rule} of small risk varies little, so we measure each gap "
    "against the root of the risk. The fit belongs to the class, so its relative gap is at most "
    "the worst one. Solving that for the risk gives this bar's height.",
    symbols="R R(h) R̂ W",
    source="Bousquet, relative deviations",
    lab=("local_rademacher", "normalised"),
)
RELATIVE_DEVIATION = ProofStep(
    LinkKind.PROBABLE,
    "Ghost and union",
    "No relative gap is large",
    ("W", r"2 \sqrt{a}"),
    ("the worst found", "its limit"),
    "(√a + √(a + R̂))²",
    "A large relative gap would most likely show against a second, ghost sample too. On those 2n "
    "points the class has at most Γ(2n) labellings, and a union bound shares δ among them. These "
    "inner steps compare probabilities and not risks, so they make one bar.",
    "W a Γ R̂ δ",
    "Bousquet, relative deviations",
    ("chaining", "ghost"),
)
WORST_LOOKALIKE = replace(
    WORST_GAP,
    title="Worst rule",
    heading="Pay for the worst look-alike",
    inequality=(r"R(\hat{h})", r"\sup \, \{R(h) : \hat{R}(h) \le \hat{R}(\hat{h})\}"),
    sides=("this {rule}'s risk", "the worst risk"),
    rung="the largest risk with so few errors",
    reason="The bound sees only the number of training errors. So it must hold for every {rule} "
    "that makes as few errors as the fit, and the fit is one of those.",
)
RANDOM_SPLIT = ProofStep(
    LinkKind.PROBABLE,
    "Random split",
    "Errors rarely all hide in the ghosts",
    (r"\sup \, \{R(h) : \hat{R}(h) \le e/n\}", r"\max(1, J^* - 1 - e) / 4n"),
    ("the worst risk", "its limit"),
    "max(1, J* − 1 − e)/4n",
    "Imagine 4n more points, on which a risky {rule} would make many errors. The sample is a "
    "random fifth of all 5n points, so it rarely gets as few as e of those errors. A union bound "
    "shares δ among all the labellings on the 5n points.",
    "R(h) R̂ e J Γ",
    "Leboeuf, LeBlanc and Marchand (2021)",
    ("chaining", "ghost"),
)
WORST_OVER_DOUBLE = replace(
    WORST_GAP,
    heading="Pay the training error twice",
    inequality=(r"R(\hat{h}) - 2 \hat{R}(\hat{h})", r"\sup_h \, [R(h) - 2 \hat{R}(h)]"),
    sides=("this {rule}'s", "the worst"),
    rung="2R̂ + sup(R − 2R̂)",
    reason="Doubling the training error gives a risky {rule} so much room that it no longer "
    "counts. Only those of small risk can still be the worst. The fit belongs to the class, so it "
    "is no worse than that.",
    source="Bousquet, local Rademacher averages",
    lab=("local_rademacher", "normalised"),
)
LOCALISATION = ProofStep(
    LinkKind.PROBABLE,
    "Small variance",
    "Rules of small risk vary little",
    (r"\sup_h \, [R(h) - 2 \hat{R}(h)]", r"14.08 \, r^* + 33.8 \ln(1/\delta) / n"),
    ("the worst found", "its limit"),
    "2R̂ + 14.08 r* + 33.8 ln(1/δ)/n",
    "The variance of a {rule}'s error is at most its risk, so the rules that matter here fit noise "
    "much less than the whole class does. That gives a term of order 1/n in place of 1/√n. The "
    "constants are very large, and the app takes the theorem as one step.",
    "R(h) R̂ r* Γ n δ",
    "Bartlett, Bousquet and Mendelson (2005)",
    ("local_rademacher", "ball"),
)
