"""This module ranks the entries by how well their names match what the user has typed.

Every typed word must match some word of an entry: wholly, as its beginning or, if that finds
nothing, with a small typing error. An entry ranks higher when the words are all in one of its
names, and make up most of it.
"""

import functools
import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from slt_gui.find.entry import SearchEntry

_FILLERS = frozenset({"a", "an", "the", "of", "and", "by", "s"})
_LONGEST_QUERY = 80

# How well a typed word matches a word of a name.
_WHOLE, _BEGINNING, _MISTYPED, _INSIDE = 1.0, 0.8, 0.6, 0.4
# What a match is worth outside the name that is being scored, and what a synonym is worth.
_ELSEWHERE, _SYNONYM = 0.6, 0.95
# The reward for typing all of a name, which puts "Perceptron" before "Kernel perceptron".
_COVERAGE = 0.3


@functools.lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """Splits text into lower-case words without accents, with Greek letters spelt out.

    Plurals and American spellings are folded away. That mangles some words, but it does so alike
    in the names and in the query.
    """
    letters = unicodedata.normalize("NFKD", text).casefold()
    plain = letters if letters.isascii() else "".join(map(_plain_letter, letters))
    words = re.findall(r"[^\W_]+", plain.replace("our", "or").replace("iz", "is"))
    meant = [word for word in words if word not in _FILLERS] or words
    return tuple(word.removesuffix("s") if len(word) > 3 else word for word in meant)


def _plain_letter(letter: str) -> str:
    if unicodedata.combining(letter):
        return ""
    name = unicodedata.name(letter, "")
    if name.startswith("GREEK SMALL LETTER"):
        return f" {name.split()[-1].lower().replace('lamda', 'lambda')} "  # Unicode omits the b
    return letter


def typing_errors(typed: str, word: str) -> int:
    """Counts the fewest slips that turn some beginning of `word` into `typed`.

    A slip is a wrong, missing or extra letter, or two neighbouring letters in the wrong order.
    """
    word = word[: len(typed) + 2]
    before: list[int] = []
    above = list(range(len(word) + 1))
    for i, letter in enumerate(typed):
        row = [i + 1]
        for j, wanted in enumerate(word):
            slips = min(above[j] + (letter != wanted), above[j + 1] + 1, row[j] + 1)
            if i and j and letter == word[j - 1] and typed[i - 1] == wanted:
                slips = min(slips, before[j - 1] + 1)
            row.append(slips)
        before, above = above, row
    return min(above)


@dataclass(frozen=True)
class _Name:
    """This is a title or a synonym, prepared for matching."""

    length: int
    spans: Mapping[str, int]
    """Its words, also run together as in "knn", each with the number of words that it spans."""


@functools.lru_cache(maxsize=4096)
def _name(text: str) -> _Name:
    words = words_of(text)
    pairs = {first + second: 2 for first, second in itertools.pairwise(words)}
    return _Name(len(words), pairs | {"".join(words): len(words)} | dict.fromkeys(words, 1))


class SearchIndex:
    """An index holds the entries, and finds those that match a query."""

    def __init__(self, entries: Iterable[SearchEntry]) -> None:
        self.entries = list(entries)
        self._holders: defaultdict[str, set[int]] = defaultdict(set)
        self._single_words: set[str] = set()
        for position, entry in enumerate(self.entries):
            for text in (entry.title, *entry.synonyms, entry.kind, entry.within):
                self._single_words.update(words_of(text))
                for word in _name(text).spans:
                    self._holders[word].add(position)
        self._matches: dict[tuple[str, bool], dict[str, float]] = {}

    def search(self, query: str) -> list[SearchEntry]:
        """Returns the matching entries, best first. Equal ones stay in the catalogue's order."""
        query = query[:_LONGEST_QUERY]
        typed = words_of(query)
        readings = [typed, ("".join(typed),)] if typed else []  # the second is for "ada boost"
        for forgiving, words in itertools.product((False, True), readings):
            if scores := self._scores([self._words_matching(word, forgiving) for word in words]):
                ranked = sorted((-score, at) for at, score in scores.items())
                return [self.entries[at] for _, at in ranked]
        return []

    def _scores(self, matches: Sequence[Mapping[str, float]]) -> dict[int, float]:
        """Scores the entries, given the words that each typed word matches, and how well."""
        anywhere = [self._best_by_entry(each) for each in matches]
        scores = {}
        for at in set(anywhere[0]).intersection(*anywhere[1:]):
            entry, floors = self.entries[at], [_ELSEWHERE * each[at] for each in anywhere]
            others = [entry.kind, *entry.synonyms]
            if entry.within and any(each.keys() & words_of(entry.title) for each in matches):
                others.append(f"{entry.within} {entry.title}")
            scores[at] = entry.weight * max(
                _score(_name(entry.title), matches, floors),
                *(_score(_name(each), matches, floors) * _SYNONYM for each in others),
            )
        return scores

    def _best_by_entry(self, matches: Mapping[str, float]) -> dict[int, float]:
        best: dict[int, float] = {}
        for word in sorted(matches, key=matches.__getitem__):
            best.update(dict.fromkeys(self._holders[word], matches[word]))
        return best

    def _words_matching(self, typed: str, forgiving: bool) -> dict[str, float]:
        if (typed, forgiving) not in self._matches:
            found = self._near_misses(typed) if forgiving else {}
            if len(typed) > 3:
                found = {word: _INSIDE for word in self._single_words if typed in word} | found
            for word in self._holders:
                if word.startswith(typed):
                    found[word] = _WHOLE if word == typed else _BEGINNING
            self._matches[typed, forgiving] = found
        return self._matches[typed, forgiving]

    def _near_misses(self, typed: str) -> dict[str, float]:
        """A short word must be typed exactly, or it would match nearly everything."""
        allowed = 0 if len(typed) < 4 else 1 if len(typed) < 8 else 2
        letters, reach, found = set(typed), len(typed) + allowed, {}
        for word in self._single_words if allowed else ():
            # Counting the letters that the word lacks rules out most words cheaply.
            if len(letters.difference(word[:reach])) <= allowed:
                slips = typing_errors(typed, word)
                if slips <= allowed:
                    found[word] = _MISTYPED - 0.1 * (slips - 1) - 0.1 * (len(word) > reach)
        return found


def _score(name: _Name, matches: Sequence[Mapping[str, float]], floors: Sequence[float]) -> float:
    """Scores one name. Each typed word is worth at least its floor, for matching elsewhere."""
    total, covered = 0.0, 0
    for match, floor in zip(matches, floors, strict=True):
        worth, span = max(
            (match.get(word, 0.0), span if match.get(word) == _WHOLE else 1)
            for word, span in name.spans.items()
        )
        total += max(worth, floor)
        covered += span if worth > floor else 0
    return total / len(matches) + _COVERAGE * min(covered / max(name.length, 1), 1)
