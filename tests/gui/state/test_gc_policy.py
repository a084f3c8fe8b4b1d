"""The interpreter's settings while a window is open."""

import sys

from slt_gui.state.gc_policy import GcPolicy


def test_the_switch_interval_is_a_whole_millisecond_and_is_put_back(qapp):
    before, gc_policy = sys.getswitchinterval(), GcPolicy(qapp)
    microseconds = round(sys.getswitchinterval() * 10**6)
    gc_policy.close()
    assert microseconds // 1000 == 1  # CPython on Windows divides so, and a wait of 0 ms spins
    assert sys.getswitchinterval() == before
