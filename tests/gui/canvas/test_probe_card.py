"""A pinned probe's card can be closed with the mouse."""

import pytest

from slt_gui.state.tool_state import Tool


@pytest.mark.parametrize("tool", [Tool.PROBE, Tool.MOVE])
def test_the_cross_closes_the_card_whichever_tool_is_in_use(anywhere, tool):
    user, projection = anywhere, anywhere.window.presenter.projection
    canvas = projection.stage.panes.canvas if projection else user.page.canvas
    tool_state, cross, scene = user.workspace.tool_state, canvas.probe.close_button, user.scene
    tool_state.choose_tool(Tool.PROBE)
    canvas.pointer.move(spot := canvas.viewport.rect.center())
    user.wait(lambda: canvas.probe.reading is not None)
    canvas.grab()
    assert not cross.isVisible()
    user.click(canvas, spot.toPoint())
    tool_state.choose_tool(tool)
    user.wait(cross.isVisible)
    assert canvas.viewport.rect.contains(cross.geometry())
    assert canvas.childAt(cross.geometry().center()) is cross
    user.click(cross)
    user.wait(cross.isHidden)
    assert tool_state.probed is None and canvas.probe.reading is None and user.scene == scene
