"""These tests check what a memo remembers and forgets, alone and in the labs' `recall`."""

import pytest

from slt_core.common.errors import Cancelled
from slt_core.common.memo import Memo
from slt_core.labs import recall


def test_a_memo_forgets_the_result_that_was_used_longest_ago():
    memo, computed = Memo(size=2), []
    for key in "abacab":
        assert memo.get([key], lambda key=key: computed.append(key) or key.upper()) == key.upper()
    assert computed == list("abcb")
    assert memo.items() == ((["b"], "B"), (["a"], "A"))


def test_none_is_remembered_and_cancelled_work_is_not():
    def cancel():
        raise Cancelled

    memo = Memo()
    memo.get("a", lambda: None)
    with pytest.raises(Cancelled):
        memo.get("b", cancel)
    assert "b" not in memo
    assert memo.get("a", cancel) is None


def test_a_simulation_is_skipped_only_once_it_has_run_to_its_end():
    key = "simulation", object()
    assert next(recall.resumed(key, iter([1, 2, 3]))) == 1
    assert list(recall.resumed(key, iter([1, 2, 3]))) == [1, 2, 3]
    assert list(recall.resumed(key, iter([1, 2, 3]))) == [3]


def test_the_latest_result_of_its_kind_stands_in_for_a_new_one():
    def shown(number):
        return list(recall.previewed(("squares", number), lambda: number**2))

    assert shown(2) == [(4, 1.0)]
    assert shown(3) == [(4, 0.5), (9, 1.0)]
    assert shown(2) == [(4, 1.0)]
    assert shown(5) == [(4, 0.5), (25, 1.0)]
