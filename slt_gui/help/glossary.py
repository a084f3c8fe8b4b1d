"""The glossary defines the app's terms, and gives the symbols that each course has for them."""

import html
from dataclasses import dataclass

from PySide6.QtWidgets import QLineEdit, QWidget

from slt_core.lessons.text import Text, TextFormula
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, column, described, holder, row, scrolling
from slt_gui.widgets.dialog import Dialog
from slt_gui.widgets.rich_text import Prose

_HOLE = "\0"


@dataclass(frozen=True)
class Term:
    """This is one entry of the glossary."""

    name: str
    meaning: str
    symbols: tuple[str, str, str] = ("", "", "")
    """In LaTeX: ours, Blanchard's and Bousquet's."""
    synonyms: tuple[str, ...] = ()
    """Other names by which Ctrl+K finds it."""


TERMS = (
    Term(
        "Approximation error",
        "How far the best rule in a class is above the Bayes risk.",
        (r"\inf_H R-R^{*}", r"\mathcal{E}^{*}_{\mathcal{G}}-\mathcal{E}^{*}", "R(g^{*})-R^{*}"),
        synonyms=("bias",),
    ),
    Term(
        "Bayes risk",
        "The least risk that any rule can have.",
        ("R^{*}", r"\mathcal{E}^{*}", "R^{*}"),
        synonyms=("Bayes error", "irreducible error"),
    ),
    Term(
        "Bayes rule",
        "The rule that names the likeliest class at each place.",
        ("h^{*}", "f^{*}", "t"),
        synonyms=("Bayes classifier", "optimal classifier"),
    ),
    Term(
        "Calibrated loss",
        "A surrogate loss for which the wrong sign costs more than the best score, unless η is ½.",
    ),
    Term(
        "Class of rules",
        "The rules that a learner chooses from. Bousquet's script F is the class of their losses.",
        ("H", r"\mathcal{F},\ \mathcal{G}", r"\mathcal{G}"),
        synonyms=("hypothesis class", "model class"),
    ),
    Term(
        "Classifier, rule",
        "A function from places to classes.",
        ("h", "f", "g"),
        synonyms=("hypothesis", "predictor"),
    ),
    Term(
        "Compression",
        "Rebuilding a rule from a few of its training points. The others then act as a test, at "
        "a price for the choice of those few.",
    ),
    Term("Consistent", "Said of a learner whose risk tends to the Bayes risk as n grows."),
    Term(
        "Empirical risk minimisation",
        "ERM: choosing the rule of a class with the fewest training errors.",
        synonyms=("ERM",),
    ),
    Term(
        "Estimation error",
        "How far a learnt rule is above the best in its class.",
        (r"R-\inf_H R", r"\mathcal{E}(\hat{f})-\mathcal{E}^{*}_{\mathcal{G}}", "R(g_{n})-R(g^{*})"),
    ),
    Term(
        "Eta",
        "The chance of class +1 at x. Bousquet's η is the mean label instead, from −1 to 1.",
        (r"\eta", r"\eta", r"(1+\eta)/2"),
        synonyms=("regression function",),
    ),
    Term(
        "Excess risk",
        "A rule's risk less the Bayes risk.",
        ("R-R^{*}", r"\mathcal{E}(f)-\mathcal{E}^{*}", "R(g)-R^{*}"),
    ),
    Term(
        "Failure chance",
        "The share of samples on which a bound is allowed to be wrong.",
        (r"\delta", r"\alpha,\ \delta", r"\delta"),
        synonyms=("δ", "confidence"),
    ),
    Term(
        "Gibbs risk",
        "The risk when a new rule is drawn from a posterior for each prediction.",
        ("G", "", r"R(\rho_{n})"),
    ),
    Term(
        "Gram matrix",
        "The kernel's values at all pairs of training points.",
        ("G", "K", "K"),
        synonyms=("kernel matrix",),
    ),
    Term(
        "Growth function",
        "The most labellings that a class can give to n points.",
        (r"\Gamma(n)", r"\Gamma(\mathcal{F},n)", r"S_{\mathcal{F}}(n)"),
        synonyms=("shatter coefficient",),
    ),
    Term(
        "Hold-out",
        "Points that the learner never sees, kept to test its rule. Their number is fixed first.",
        synonyms=("test set", "validation set"),
    ),
    Term("Kernel", "The inner product of two points' features.", ("k(x,y)", "k(x,y)", "k(x,y)")),
    Term(
        "KL divergence",
        "How far a posterior is from a prior, in nats.",
        (r"\mathrm{KL}", "", r"K(\rho,\pi)"),
        synonyms=("Kullback–Leibler", "relative entropy"),
    ),
    Term(
        "KL divergence of two coins",
        "The exponent in Chernoff's bound on a binomial tail.",
        (r"\mathrm{kl}(q,p)", "D(q,p)", ""),
    ),
    Term(
        "Labels",
        "The two classes. Blanchard uses either pair, as suits the chapter.",
        (r"\pm 1", r"\{0,1\},\ \pm 1", r"\pm 1"),
    ),
    Term(
        "Margin of a point",
        "Its score, signed so that a right answer is positive.",
        (r"y\,f(x)", r"y\,f(x)", r"y\,g(x)"),
    ),
    Term(
        "Margin of a rule",
        "The least distance of a training point from the boundary, in feature space. A point on "
        "the wrong side counts as negative.",
        (r"\rho,\ \gamma", r"\gamma", r"\rho"),
    ),
    Term(
        "Noise exponent",
        "Tsybakov's measure of how seldom η is near ½. At 1 it is Massart's condition.",
        (r"\alpha", "", r"\alpha"),
    ),
    Term(
        "Overfitting",
        "Fitting the accidents of one sample, so that the training error is low while the true "
        "risk is higher than that of a simpler rule.",
    ),
    Term(
        "Posterior",
        "A distribution over rules, chosen after seeing the sample.",
        ("", "", r"\rho_{n}"),
    ),
    Term(
        "Prior",
        "Weights on rules that sum to at most 1, fixed before the sample is seen.",
        (r"\pi", r"\pi", r"\pi"),
    ),
    Term(
        "Rademacher average",
        "How well a class can agree with random signs, its rules taking the values ±1. "
        "Blanchard's is a sum, and so n times ours.",
        (r"\mathrm{Rad}", r"\mathcal{R}_{P,n}/n", r"\mathcal{R}_{n}"),
        synonyms=("Rademacher complexity",),
    ),
    Term(
        "Rademacher average, local",
        "The same, over the functions of mean square at most r. Its fixed point r* sets the rate.",
        (r"\psi(r)", "", r"\mathcal{R}(\mathcal{F},r)"),
    ),
    Term(
        "Regularisation",
        "A price on the size of a score. With a mean loss, C = 1/(2nλ).",
        (r"\lambda,\ C", r"\lambda", r"\lambda,\ C"),
        synonyms=("λ", "penalty"),
    ),
    Term(
        "Risk, true risk",
        "The chance that a rule errs on a new point.",
        ("R", r"\mathcal{E}(f)", r"R(g),\ Pf"),
        synonyms=("generalisation error", "expected loss"),
    ),
    Term("Shattered", "Said of points to which a class can give every labelling."),
    Term("Support vector", "A training point that has a weight in the SVM's score."),
    Term(
        "Surrogate loss",
        "A loss of the margin, minimised in place of the count of errors.",
        (r"\varphi", r"\ell", r"\phi"),
    ),
    Term(
        "Training error",
        "The empirical risk: the share of training points that a rule gets wrong.",
        (r"\hat{R}", r"\hat{\mathcal{E}}(f)", r"R_{n}(g),\ P_{n}f"),
        synonyms=("empirical risk",),
    ),
    Term(
        "Union bound",
        "The chance that any of several events happens is at most the sum of their chances.",
        synonyms=("Bonferroni",),
    ),
    Term("Vacuous", "Said of a bound of 1 or more, which is true of every rule."),
    Term(
        "VC dimension",
        "The size of the largest set that a class shatters. It is infinite if there is no largest.",
        ("V", "d", r"h,\ d"),
        synonyms=("Vapnik–Chervonenkis dimension",),
    ),
)


def _table(terms: list[Term]) -> Text:
    theme = current_theme()
    if not terms:
        return Text(("No term matches.",), ())
    head = "".join(
        f'<th align="left" width="{width}%" style="color: {theme.muted}">{title}</th>'
        for title, width in (("Term", 52), ("Here", 14), ("Blanchard", 17), ("Bousquet", 17))
    )
    rows = "".join(
        f'<tr bgcolor="{theme.paper if position % 2 else theme.panel}">'
        f"<td><strong>{html.escape(term.name)}</strong><br>\n{html.escape(term.meaning)}</td>\n"
        + "".join(f"<td>&nbsp;{_HOLE if symbol else ''}</td>\n" for symbol in term.symbols)
        + "</tr>"
        for position, term in enumerate(terms)
    )
    opening = f'<table width="100%" cellspacing="0" cellpadding="{theme.px(7)}">'
    symbols = (TextFormula(symbol, False) for term in terms for symbol in term.symbols if symbol)
    return Text(tuple(f"{opening}<tr>{head}</tr>{rows}</table>".split(_HOLE)), tuple(symbols))


class Glossary(Dialog):
    """This dialog lists the terms with their meanings and symbols."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Glossary", (820, 640))
        search = QLineEdit(placeholderText="Find a term")
        self.search = described(search, "Search", "Shows only the terms that mention this.")
        self.table = Prose(13)
        area = scrolling(holder(column(self.table, STRETCH), "paper"), keys_for="Terms")
        close = row(STRETCH, self.close_button())
        self.setLayout(column(self.search, area, close, spacing=8, margins=(12, 12)))
        self.search.textChanged.connect(self._show)
        self._show("")

    def _show(self, wanted: str) -> None:
        wanted = wanted.strip().casefold()
        found = [term for term in TERMS if wanted in f"{term.name} {term.meaning}".casefold()]
        self.table.show_text(_table(found))
