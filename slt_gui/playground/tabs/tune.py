"""This view chooses a setting in three ways, and sets each choice beside the oracle's."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from slt_core.charts.risks import COLOURS, bound_style, spot
from slt_core.charts.sweeps import heat_chart, sweep_chart
from slt_core.common.formatting import bound_text, format_number, risk_text
from slt_core.curtain.experiments import visible_sweep
from slt_core.experiments.sweeps import stream_sweep, sweep_inputs
from slt_core.experiments.tuning import MISSING, Choice, Method, choices
from slt_core.scene import Scene
from slt_gui.playground.tabs.experiment import ExperimentTab
from slt_gui.playground.tabs.sweeps import setting_options, short_names
from slt_gui.state.experiment_run import spare_threads
from slt_gui.state.highlights import Highlights
from slt_gui.state.jobs import JobContext, Work
from slt_gui.state.runner import Runner
from slt_gui.state.store import Store
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import STRETCH, button, column, described, label, row, with_role
from slt_gui.widgets.chooser import Chooser

_HEADINGS = ("Method", "Its choice", "Its score", "True risk", "Over the oracle")
_HELP = {
    Method.HOLDOUT: "The fewest errors on the hold-out. The hold-out bounds then pay for it.",
    Method.CROSS_VALIDATION: "The least 5-fold error. It leaves the hold-out untouched.",
    Method.BOUND: "Structural risk minimisation: the least bound from the training points.",
    Method.ORACLE: "The least true risk, which no learner can know.",
}
_COLOURS = {
    Method.HOLDOUT: COLOURS["holdout"],
    Method.CROSS_VALIDATION: COLOURS["folds"],
    Method.ORACLE: COLOURS["true"],
}


class Tuner(ExperimentTab):
    """It runs a sweep, and offers each method's choice for use."""

    def __init__(
        self, store: Store, runner: Runner, highlights: Highlights, jobs: JobContext
    ) -> None:
        super().__init__(store, runner, highlights, jobs)
        self.choices: dict[Method, Choice] = {}
        described(self.view, "What each method minimises", "A dot marks each method's choice.")
        self.setting = Chooser("Setting", "What is to be chosen.", self.follow)
        table = QGridLayout()
        table.setVerticalSpacing(current_theme().px(5))
        table.setHorizontalSpacing(current_theme().px(12))
        for place, heading in enumerate(_HEADINGS):
            table.addWidget(label(heading, "heading"), 0, place)
            table.setColumnStretch(place, 3 if place < 2 else 2)
        self.cells = {method: [label() for _ in _HEADINGS[1:]] for method in Method}
        self.buttons: dict[Method, QPushButton] = {}
        for line, method in enumerate(Method, 1):
            title = described(label(method.value), method.value, _HELP[method])
            for place, cell in enumerate([title, *self.cells[method]]):
                table.addWidget(cell, line, place)
            if method != Method.ORACLE:
                self.buttons[method] = self._button(method)
                table.addWidget(self.buttons[method], line, len(_HEADINGS))
            table.setRowMinimumHeight(line, current_theme().px(28))  # with or without a button
        controls = row(label("Choose"), self.setting, STRETCH, self.stop)
        body = row(self.view, self.notice)
        layout = column(controls, self.progress, body, table, self.caption, margins=(14, 10))
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def _button(self, method: Method) -> QPushButton:
        def use() -> None:
            self.store.apply("Tune", self.choices[method].apply)

        made = described(button("Use", "", use), f"Use {method.value}", _HELP[method])
        made.setMinimumWidth(current_theme().px(64))
        return made

    def inputs(self, scene: Scene) -> object:
        self.setting.offer(setting_options(scene.learner))
        return sweep_inputs(scene, self._keys), self._keys

    @property
    def _keys(self) -> list[str]:
        return self.setting.value.split(",") if self.setting.value else []

    def work(self, scene: Scene) -> Work:
        keys = self._keys
        return lambda check: stream_sweep(scene, keys, threads=spare_threads(), checkpoint=check)

    def dim(self, stale: bool) -> None:
        if stale:
            self._show_choices({}, done=False)

    def draw(self) -> None:
        sweep = visible_sweep(self.outcome, self.hidden)
        learner, found = self.store.scene.learner, choices(sweep)
        self._show_choices(found if sweep.progress == 1 else {}, done=sweep.progress == 1)
        bound = found[Method.BOUND].bound if Method.BOUND in found else None
        if len(sweep.grids) == 2:
            chart = heat_chart(sweep, learner, "folds")
        else:
            chart = sweep_chart(sweep, learner, [bound.name] if bound else [])
            (values,) = sweep.grids.values()
            colours = _COLOURS | ({Method.BOUND: bound_style(bound)[0]} if bound else {})
            dots = [
                replace(
                    spot(values[choice.row], choice.score, colours[method]), measure=method.value
                )
                for method, choice in self.choices.items()
            ]
            chart = replace(chart, layers=(*chart.layers, *dots))
        self.view.show_chart(chart)
        text = f"If you use a choice, the bounds pay for having tried {sweep.count} settings."
        self.caption.show_text(text + (f" The least bound is “{bound.label}”." if bound else ""))

    def _show_choices(self, found: dict[Method, Choice], *, done: bool) -> None:
        self.choices, scene = found, self.store.scene
        for method, cells in self.cells.items():
            choice = found.get(method)
            why_not = "?" if self.hidden else MISSING[method]
            texts = _texts(choice) if choice else [why_not if done else "…", "", "", ""]
            for cell, text in zip(cells, texts, strict=True):
                cell.setText(text)
            if use := self.buttons.get(method):
                in_use = choice is not None and choice.apply(scene) == scene
                use.setText("In use" if in_use else "Use")
                use.setEnabled(choice is not None and not in_use)


def _texts(choice: Choice) -> list[str]:
    sweep, regret = choice.sweep, choice.regret
    names, grids = short_names(sweep.scene.learner), sweep.grids
    places = np.unravel_index(choice.row, [len(values) for values in grids.values()])
    values = (
        f"{names[k]} = {format_number(grids[k][i])}" for k, i in zip(grids, places, strict=True)
    )
    return [
        ", ".join(values),
        bound_text(choice.score) if choice.bound else risk_text(choice.score),
        risk_text(choice.true_risk),
        "–" if regret is None or choice.method == Method.ORACLE else f"+{risk_text(regret)}",
    ]


class TunePanel(QWidget):
    """This panel holds the tuner beside the canvas, which shows each choice as it is used."""

    close_wanted = Signal()

    def __init__(self, tuner: Tuner) -> None:
        super().__init__()
        self.tuner = tuner
        self.close_button = button("Close", "Put Tune away (Esc).", self.close_wanted.emit)
        heading = row(label("Tune", "title"), STRETCH, self.close_button, margins=(14, 0))
        self.setLayout(column(heading, tuner, spacing=0, margins=(0, 8)))
        with_role(self, "paper")
