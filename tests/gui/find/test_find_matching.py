"""The search's matching forgives the ways in which people really type."""

import functools
import itertools

import pytest

from slt_gui.find.entry import SearchEntry
from slt_gui.find.matching import SearchIndex, typing_errors, words_of


def titles(query):
    entries = [
        SearchEntry("Learner", "Kernel perceptron", print),
        SearchEntry("Learner", "Perceptron", print),
        SearchEntry("Learner", "k-NN", print, ("nearest neighbours",)),
        SearchEntry("Learner", "AdaBoost", print),
        SearchEntry("Kernel", "Matérn", print),
        SearchEntry("Term", "Regularisation", print),
        SearchEntry("Lesson step", "Sweep σ", print, within="Why the SVM generalises"),
        SearchEntry("Lesson step", "Sweep lambda", print),
        SearchEntry("Lesson", "Деревья", print),
        SearchEntry("Lab", "Rates", print),
        SearchEntry("Lab", "Rademacher", print),
    ]
    return [entry.title for entry in SearchIndex(entries).search(query)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("PERCEPTRON", ["Perceptron", "Kernel perceptron"]),
        ("percpetron", ["Perceptron", "Kernel perceptron"]),
        ("perceptron ker", ["Kernel perceptron"]),
        ("kernel perceptrons", ["Kernel perceptron"]),
        ("knn", ["k-NN"]),
        ("the nearest neighbor", ["k-NN"]),
        ("ada boost", ["AdaBoost"]),
        ("boost", ["AdaBoost"]),
        ("matern", ["Matérn"]),
        ("regularization", ["Regularisation"]),
        ("sigma", ["Sweep σ"]),
        ("Σ", ["Sweep σ"]),
        ("λ", ["Sweep lambda"]),
        ("svm sweep", ["Sweep σ"]),
        ("дерев", ["Деревья"]),
        ("learner", ["Kernel perceptron", "Perceptron", "k-NN", "AdaBoost"]),
        ("rade", ["Rademacher"]),
        ("knx", []),
        ("perceptron zebra", []),
        ("(.*[", []),
        ("", []),
    ],
)
def test_a_query_finds_these_in_this_order(query, expected):
    assert titles(query) == expected


def test_a_view_named_with_its_lab_comes_before_the_lab_that_lists_it_as_a_synonym():
    lab = SearchEntry("Lab", "High dimensions", print, ("double descent",))
    view = SearchEntry("Lab view", "Double descent", print, within="High dimensions")
    index = SearchIndex([lab, view])
    assert index.search("double descent high dimensions") == [view, lab]
    assert index.search("high dimensions") == [lab, view]


def test_punctuation_and_greek_letters_part_words():
    assert words_of("Cover–Hart's ε-net") == ("cover", "hart", "epsilon", "net")


def test_typing_errors_agree_with_their_recursive_definition():
    @functools.cache
    def distance(a, b):
        if not (a and b):
            return len(a + b)
        ways = [distance(a[1:], b) + 1, distance(a, b[1:]) + 1]
        ways.append(distance(a[1:], b[1:]) + (a[0] != b[0]))
        if len(a) > 1 and a[:2] == b[:2][::-1]:
            ways.append(distance(a[2:], b[2:]) + 1)
        return min(ways)

    words = ["".join(w) for size in (1, 3, 4) for w in itertools.product("abc", repeat=size)]
    for typed, word in itertools.product(words[::3], words):
        fewest = min(distance(typed, word[:end]) for end in range(len(word) + 1))
        assert typing_errors(typed, word) == fewest
