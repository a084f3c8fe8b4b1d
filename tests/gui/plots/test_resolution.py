from slt_gui.plots.plane.resolution import Resolution


def test_only_a_drag_that_stays_slow_turns_coarse_and_only_until_it_ends():
    resolution = Resolution()
    for seconds in (0.04, 0.005, 0.04):
        assert resolution.size(None, 600, dragging=True) == (600, False)
        resolution.note(600, seconds)
    resolution.note(600, 0.04)
    assert resolution.size(None, 600, dragging=True) == (300, True)
    assert resolution.size(None, 600, dragging=False) == (600, False)
    assert resolution.size(None, 600, dragging=True) == (600, False)
