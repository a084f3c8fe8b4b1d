"""The terms that the app uses, with the symbols that each course has for them."""

import html
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QTextBrowser, QWidget

from slt_gui.style.theme import theme
from slt_gui.widgets.build import column, described


@dataclass(frozen=True)
class Term:
    name: str
    meaning: str
    here: str = ""
    """This and the two courses' symbols are rich text."""
    blanchard: str = ""
    bousquet: str = ""


_HAT = "R\u0302"

TERMS = (
    Term(
        "Approximation error",
        "How far the best rule in a class is above the Bayes risk.",
        "inf R − R*",
        "ℰ*<sub>𝒢</sub> − ℰ*",
        "R(g*) − R*",
    ),
    Term("Bayes risk", "The least risk that any rule can have.", "R*", "ℰ*", "R*"),
    Term("Bayes rule", "The rule that names the likeliest class at each place.", "h*", "f*", "t"),
    Term("Calibrated loss", "A surrogate loss whose best score always has the Bayes rule's sign."),
    Term(
        "Class of rules",
        "The rules that a learner chooses from. For Bousquet, ℱ is the class of their losses.",
        "H",
        "ℱ or 𝒢",
        "𝒢",
    ),
    Term("Classifier, rule", "A function from places to classes.", "h", "f", "g"),
    Term(
        "Compression",
        "Rebuilding a rule from a few of its training points. The others then act as a test.",
    ),
    Term("Consistent", "Said of a learner whose risk tends to the Bayes risk as n grows."),
    Term(
        "Empirical risk minimisation",
        "ERM: choosing the rule of a class with the fewest training errors.",
    ),
    Term(
        "Estimation error",
        "How far a learnt rule is above the best in its class.",
        "R − inf R",
        "ℰ(f\u0302) − ℰ*<sub>𝒢</sub>",
        "R(g<sub>n</sub>) − R(g*)",
    ),
    Term(
        "Eta",
        "The chance of class +1 at x. Bousquet's η is the mean label instead, from −1 to 1.",
        "η",
        "η",
        "(1 + η)/2",
    ),
    Term("Excess risk", "A rule's risk less the Bayes risk.", "R − R*", "ℰ(f) − ℰ*", "R(g) − R*"),
    Term(
        "Failure chance",
        "The share of samples on which a bound is allowed to be wrong.",
        "δ",
        "α or δ",
        "δ",
    ),
    Term(
        "Gibbs risk",
        "The risk when a new rule is drawn from a posterior for each prediction.",
        "G",
        "",
        "R(ρ<sub>n</sub>)",
    ),
    Term("Gram matrix", "The kernel's values at all pairs of training points.", "G", "K", "K"),
    Term(
        "Growth function",
        "The most labellings that a class can give to n points.",
        "Γ(n)",
        "Γ(ℱ, n)",
        "S<sub>ℱ</sub>(n)",
    ),
    Term("Hold-out", "Points that the learner never sees, kept to test its rule."),
    Term("Kernel", "The inner product of two points' features.", "k(x, y)", "k(x, y)", "k(x, y)"),
    Term("KL divergence", "How far a posterior is from a prior, in nats.", "KL", "", "K(ρ, π)"),
    Term(
        "KL divergence of two coins",
        "The exponent in Chernoff's bound on a binomial tail.",
        "kl(q, p)",
        "D(q, p)",
        "",
    ),
    Term(
        "Labels",
        "The two classes. Blanchard uses either pair, as suits the chapter.",
        "−1, +1",
        "0, 1 or ±1",
        "−1, 1",
    ),
    Term(
        "Margin of a point",
        "Its score, signed so that a right answer is positive.",
        "y·f(x)",
        "y·f(x)",
        "y·g(x)",
    ),
    Term(
        "Margin of a rule",
        "The distance from the boundary to the nearest point, in feature space.",
        "ρ or γ",
        "γ",
        "ρ",
    ),
    Term(
        "Noise exponent",
        "Tsybakov's measure of how seldom η is near ½. At 1 it is Massart's condition.",
        "α",
        "",
        "α",
    ),
    Term(
        "Posterior",
        "A distribution over rules, chosen after seeing the sample.",
        "",
        "",
        "ρ<sub>n</sub>",
    ),
    Term("Prior", "Weights on rules, fixed before the sample is seen.", "π", "π", "π"),
    Term(
        "Rademacher average",
        "How well a class can agree with random signs. Blanchard's is a sum, and so n times ours.",
        "Rad",
        "ℛ<sub>P,n</sub> / n",
        "ℛ<sub>n</sub>",
    ),
    Term(
        "Rademacher average, local",
        "The same, over the functions of variance at most r. Its fixed point r* sets the rate.",
        "ψ(r)",
        "",
        "ℛ(ℱ, r)",
    ),
    Term(
        "Regularisation",
        "A price on the size of a score. With a mean loss, C = 1/(2nλ).",
        "λ or C",
        "λ",
        "λ or C",
    ),
    Term(
        "Risk, true risk", "The chance that a rule errs on a new point.", "R", "ℰ(f)", "R(g) or Pf"
    ),
    Term("Shattered", "Said of points to which a class can give every labelling."),
    Term("Support vector", "A training point that has a weight in the SVM's score."),
    Term(
        "Surrogate loss",
        "A loss of the margin, minimised in place of the count of errors.",
        "φ",
        "ℓ",
        "ϕ",
    ),
    Term(
        "Training error",
        "The empirical risk: the share of training points that a rule gets wrong.",
        _HAT,
        "ℰ\u0302(f)",
        "R<sub>n</sub>(g) or P<sub>n</sub>f",
    ),
    Term(
        "Union bound",
        "The chance that any of several events happens is at most the sum of their chances.",
    ),
    Term("Vacuous", "Said of a bound of 1 or more, which is true of every rule."),
    Term("VC dimension", "The size of the largest set that a class shatters.", "V", "d", "h or d"),
)


def _table(terms: list[Term]) -> str:
    look = theme()
    if not terms:
        return "<p>No term matches.</p>"
    head = "".join(
        f'<th align="left" width="{width}%" style="color: {look.muted}">{title}</th>'
        for title, width in (("Term", 52), ("Here", 14), ("Blanchard", 17), ("Bousquet", 17))
    )
    rows = (
        f'<tr bgcolor="{look.paper if position % 2 else look.panel}">'
        f"<td><b>{html.escape(term.name)}</b><br>{html.escape(term.meaning)}</td>"
        f"<td>{term.here}</td><td>{term.blanchard}</td><td>{term.bousquet}</td></tr>"
        for position, term in enumerate(terms)
    )
    opening = f'<table width="100%" cellspacing="0" cellpadding="{look.px(7)}">'
    return f"{opening}<tr>{head}</tr>{''.join(rows)}</table>"


class Glossary(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        look = theme()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Glossary")
        search = QLineEdit(placeholderText="Find a term or a symbol", clearButtonEnabled=True)
        self.search = described(search, "Search", "Shows only the terms that mention this.")
        self.table = described(QTextBrowser(), "Terms", "Each term, with the courses' symbols.")
        self.table.setStyleSheet(
            f"QTextBrowser {{ background: {look.paper}; border: 1px solid {look.line} }}"
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        described(buttons.buttons()[0], "Close", "Close the glossary.")
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.search, self.table, buttons, spacing=8, margins=(12, 12)))
        room = self.screen().availableSize() * 0.9
        self.resize(min(look.px(820), room.width()), min(look.px(640), room.height()))
        self.search.textChanged.connect(self._show)
        self._show("")

    def _show(self, wanted: str) -> None:
        wanted = wanted.strip().casefold()
        found = [term for term in TERMS if wanted in " ".join(vars(term).values()).casefold()]
        self.table.setHtml(_table(found))
