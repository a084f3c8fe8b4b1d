"""This module makes controls that edit the scene from the settings that the core declares."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from slt_core.scene import Scene
from slt_core.spec import Control, Setting, Spec
from slt_gui.state.store import Store
from slt_gui.widgets.build import column, described, holder, keep_at_top, label, row
from slt_gui.widgets.slider import Slider

Change = Callable[[Scene, Any], Scene]


def bound_slider(control: Control, store: Store, change: Change) -> Slider:
    """Each drag of it is one undo step."""
    slider, name = Slider(control), f"Set {control.label}"
    slider.track.grabbed.connect(lambda: store.begin(name))
    slider.track.dropped.connect(store.end)
    slider.changed.connect(lambda value: store.apply(name, lambda scene: change(scene, value)))
    slider.box.refused.connect(store.edit_refused)
    return slider


class ChosenSettings(Spec):
    """These are some settings of other specs, for a form. The rest get no widget at all."""

    chosen: Any
    values: Any

    def controls(self) -> dict[str, Control]:
        return dict(self.chosen)

    def settings(self) -> dict[str, Any]:
        return dict(self.values)


class SpecForm(QWidget):
    """This has a control for each setting of a spec. `change(scene, {name: value})` edits it."""

    def __init__(self, store: Store, change: Change) -> None:
        super().__init__()
        self._store, self._change = store, change
        self._spec: Spec | None = None
        self._rows: dict[str, tuple[Control, QWidget, Callable[[Any], None]]] = {}
        self._column = column(spacing=4)
        self.setLayout(self._column)
        keep_at_top(self)

    def widget(self, key: str) -> QWidget:
        return self._rows[key][1]

    def show_spec(self, spec: Spec | None) -> None:
        if spec is self._spec:
            return
        self._spec = spec
        controls, settings = (spec.controls(), spec.settings()) if spec else ({}, {})
        # Rows that stay are kept, so that the one in use does not lose the focus.
        for key, (control, widget, _) in list(self._rows.items()):
            if controls.get(key) != control:
                del self._rows[key]
                self._column.removeWidget(widget)
                widget.hide()
                widget.deleteLater()
        idle = spec.idle_settings() if spec else frozenset()
        for position, (key, control) in enumerate(controls.items()):
            if key not in self._rows:
                self._rows[key] = control, *self._make(key, control, settings[key])
            _, widget, show = self._rows[key]
            if self._column.indexOf(widget) != position:
                self._column.removeWidget(widget)
                self._column.insertWidget(position, widget)
            show(settings[key])
            widget.setVisible(key not in idle)

    def _make(
        self, key: str, control: Control, value: Setting
    ) -> tuple[QWidget, Callable[[Any], None]]:
        def change(scene: Scene, new: Setting) -> Scene:
            return self._change(scene, {key: new})

        def choose(new: Setting) -> None:
            self._store.apply(f"Set {control.label}", lambda scene: change(scene, new))

        if control.options:
            menu = described(QComboBox(), control.label, control.help)
            for option, title in control.options.items():
                menu.addItem(title, option)
            menu.activated.connect(lambda: choose(menu.currentData()))
            shown = holder(row(label(control.label), menu))
            return shown, lambda new: menu.setCurrentIndex(menu.findData(new))
        if isinstance(value, bool):
            box = described(QCheckBox(control.label), control.label, control.help)
            box.clicked.connect(choose)
            return box, box.setChecked
        slider = bound_slider(control, self._store, change)
        return slider, slider.show_value
