"""These tests check how numbers are written."""

import numpy as np
import pytest

from slt_core.common.formatting import bound_text, parts_texts, risk_text


def test_the_written_parts_of_a_bound_add_up_to_the_written_bound():
    assert parts_texts([0.02, 0.0, 0.0252]) == ["0.020", "0.000", "0.026"]
    assert parts_texts([0.5, np.inf, 0.1]) == ["0.500", "inf", "0.100"]
    for parts in np.random.default_rng(0).uniform(0, 0.3, (500, 3)).tolist():
        written = parts_texts(parts)
        assert written[0] == risk_text(parts[0])
        assert risk_text(sum(map(float, written))) == bound_text(sum(parts))
        assert list(map(float, written)) == pytest.approx(parts, abs=0.002)
