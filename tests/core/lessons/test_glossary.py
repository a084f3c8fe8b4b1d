"""The glossary explains every term that the app uses, and finds them in texts and formulas."""

import ast
import re
from collections import Counter

import pytest

from slt_core.bounds import BOUNDS
from slt_core.learners import LEARNERS
from slt_core.lessons import library
from slt_core.lessons.glossary.entries import terms
from slt_core.lessons.glossary.mentions import (
    find_terms,
    parts_of_formula,
    terms_in_formula,
    words_of,
)
from support import ROOT

FOLDERS = ("bounds", "chains", "charts", "generators", "kernels", "labs", "learners", "panes")
NAMED_RESULT = re.compile(
    r"\b[A-Z][\w–]+(?='s (?:inequality|lemma|theorem|bound|condition|method|integral|razor))"
    r"|(?<=[a-z] )[A-Z][a-z][\w–]+(?= (?:inequality|lemma|theorem|bound|kernel|matrix|average))"
    r"|(?<=[a-z] )[A-Z]{3,4}\b(?![-_])"
)
NO_TERMS = {"CSV", "PDF", "AND", "NOT", "Blanchard", "Bousquet"}


def strings_in(path):
    """Give a module's texts, without its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (node for node in nodes if isinstance(node, ast.Constant))
    return [each.value for each in constants if type(each.value) is str and each not in docstrings]


def unexplained(text):
    mentions = find_terms(text) if NAMED_RESULT.search(text) else []
    return {
        found[0]
        for found in NAMED_RESULT.finditer(text)
        if not any(each.start <= found.start() < each.end for each in mentions)
    } - NO_TERMS


def test_every_named_result_and_abbreviation_in_the_app_is_explained():
    assert unexplained("By Azuma's inequality, the MDL rule is an SVM.") == {"Azuma", "MDL"}
    folders = [ROOT / "core/slt_core" / name for name in FOLDERS] + [ROOT / "slt_gui/playground"]
    texts = [text for each in folders for path in each.rglob("*.py") for text in strings_in(path)]
    lessons = library.built_in().values()
    texts += [text for lesson in lessons for step in lesson.steps for text in step.sources]
    assert set().union(*map(unexplained, texts)) == set()


def test_every_bound_and_learner_has_a_term_in_its_title():

    titles = {kind.title for _, kind in (*BOUNDS.items(), *LEARNERS.items())}
    plain = {
        "By hand",
        "Frozen",
        "Histogram",
        "Tree",
        "Tree, by its leaves",
        "Invalid: no hold-out",
    }
    assert {title for title in titles if not find_terms(title)} <= plain


def test_a_spelling_or_a_sign_belongs_to_one_term():
    for keys in (
        [key for term in terms() for key in {*map(words_of, term.phrases)}],
        [key for term in terms() for key in {*map(parts_of_formula, term.signs)}],
        [term.name for term in terms()],
    ):
        assert [key for key, count in Counter(keys).items() if count > 1] == []


def test_each_term_is_found_and_explained_in_plain_sentences():
    for term in terms():
        assert re.fullmatch(r"[A-Z][^\\$<]{50,400}\.", term.meaning), term.name
        for phrase in term.phrases:
            assert [each.term for each in find_terms(f"({phrase})")] == [term], phrase
        for sign in term.signs:
            assert terms_in_formula(sign) == [term], sign


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("By Hoeffding’s inequality and McDiarmid.", ["Hoeffding’s inequality", "McDiarmid"]),
        ("Support vectors, and the Bayes\nrisk", ["Support vectors", "Bayes\nrisk"]),
        ("Clopper-Pearson fails with chance δ", ["Clopper-Pearson", "δ"]),
        ("A brisk rule is true. Risk remains", ["Risk"]),
        ("", []),
    ],
)
def test_terms_are_found_as_whole_words_and_the_longest_counts(text, found):
    assert [text[each.start : each.end] for each in find_terms(text)] == found


def test_symbols_are_found_however_they_are_braced():
    found = terms_in_formula(r"\textcolor{risk}{R}-\hat{R}\le R^{*}+\text{Pn}\ln\delta+\hat R")
    names = ["Risk, true risk", "Training error", "Bayes risk", "Natural logarithm"]
    assert [term.name for term in found] == [*names, "Failure chance"]
