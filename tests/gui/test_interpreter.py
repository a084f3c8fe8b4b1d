"""The interpreter's settings while a window is open."""

import sys

from slt_gui.state.interpreter import Interpreter


def test_the_switch_interval_is_a_whole_millisecond_and_is_put_back(qapp):
    before, interpreter = sys.getswitchinterval(), Interpreter(qapp)
    microseconds = round(sys.getswitchinterval() * 10**6)
    interpreter.close()
    assert microseconds // 1000 == 1  # CPython on Windows divides so, and a wait of 0 ms spins
    assert sys.getswitchinterval() == before
