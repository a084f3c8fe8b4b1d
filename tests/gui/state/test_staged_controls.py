"""The stage hears of each change of a step's limits once."""


def test_limits_that_change_together_are_announced_once(user):
    staged, heard = user.workspace.staged, []
    staged.changed.connect(lambda: heard.append((staged.locked, staged.offers_theorem)))
    staged.limit(locked=True, offers_theorem=False)
    staged.limit(locked=True, offers_theorem=False)
    staged.limit(locked=True)
    assert heard == [(True, False), (True, True)]
