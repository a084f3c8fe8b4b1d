"""This module holds the controls in which an exported figure or animation is chosen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from slt_core import animation
from slt_core.common.errors import InputError
from slt_core.common.progress import Checkpoint
from slt_core.curtain.results import visible_scene
from slt_core.spec import Control
from slt_gui.plots.export import DEFAULT_DPI, DPI_LIMITS, SCREEN_DPI
from slt_gui.plots.page import SIZES, FigureStyle
from slt_gui.plots.subjects import CanvasSubject, Subject
from slt_gui.preferences import preferences
from slt_gui.widgets.build import STRETCH, column, described, holder, label, row
from slt_gui.widgets.chooser import Chooser
from slt_gui.widgets.slider import NumberBox

_TYPED, _STILL = "Typed size", ""
_PIXELS_TO_A_CM = SCREEN_DPI / 2.54
_WIDTH = Control("Width", "The figure's width, in centimetres.", (4, 60))
_HEIGHT = Control("Height", "The figure's height, in centimetres.", (4, 60))
_TEXT = Control("Text size", "The size of the axes' numbers and the legend, in points.", (5, 40))
_DPI = Control("Resolution", "The dots per inch of a PNG or a copy.", DPI_LIMITS, whole=True)
_FRAMES = Control(
    "Frames",
    "How many frames to draw. There are fewer where the range has fewer values.",
    animation.FRAME_LIMITS,
    whole=True,
)


@dataclass(frozen=True)
class AnimationChoice:
    """This records which animation of the canvas is wanted, so that a worker can make it."""

    canvas: CanvasSubject
    variable: str
    start: float
    end: float
    count: int

    def make(self, checkpoint: Checkpoint) -> animation.Animation:
        scene, hidden = self.canvas.scene, self.canvas.hidden
        if any(map(hidden.hides, ("training_error", "holdout_error"))):
            raise InputError("An animation would show what the curtain hides. Lift that first.")
        if self.variable == animation.STEPS:
            made = animation.through_steps(scene, self.count, checkpoint)
        else:
            made = animation.through_range(scene, self.variable, self.start, self.end, self.count)
        return made.showing(lambda each: visible_scene(each, hidden))


class _Number(NumberBox):
    """This number box keeps its own value."""

    def __init__(self, control: Control, value: float) -> None:
        super().__init__(control)
        self.show_value(value)
        self.entered.connect(self.show_value)

    def show_value(self, value: float) -> None:
        self.value = int(value) if self.control.whole else value
        super().show_value(self.value)


class FigureChoices(QWidget):
    """This form holds the picture, its style and its animation, and remembers the size chosen."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, subjects: Sequence[Subject], first: Subject) -> None:
        super().__init__()
        self._subjects = subjects
        names = dict(enumerate(subject.name for subject in subjects))
        self.picture = _chooser("Picture", "What the figure shows.", self._show_subject, names)
        self.picture.choose(subjects.index(first))
        sizes = {name: name for name in (*SIZES, _TYPED)}
        self.preset = _chooser("Size", "Where the figure will go.", self._use_preset, sizes)
        self.width_cm, self.height_cm = self._number(_WIDTH), self._number(_HEIGHT)
        self.text_points, self.dpi = self._number(_TEXT), self._number(_DPI)
        self.title = described(QLineEdit(maxLength=200), "Title", "Leave it empty for no title.")
        self.title.setPlaceholderText("No title")
        self.legend = described(QCheckBox("Legend"), "Legend", "Say what the marks stand for.")
        self.variable = _chooser("Animate", "What changes from frame to frame.", self._use_variable)
        self.start = self._number(Control("From", "The value in the first frame."))
        self.end = self._number(Control("To", "The value in the last frame."))
        self.frames = self._number(_FRAMES)
        self.frames.show_value(animation.DEFAULT_FRAMES)
        self._arrange()
        for box in (self.width_cm, self.height_cm):
            box.entered.connect(lambda: self.preset.choose(_TYPED))
        self.title.textEdited.connect(self.changed)
        self.legend.clicked.connect(self.changed)
        self._recall()
        self._size_is_recalled = True
        sizing = self.width_cm.entered, self.height_cm.entered, self.text_points.entered
        for signal in (*sizing, self.preset.activated):
            signal.connect(self._note_chosen_size)
        self._show_subject()

    def _number(self, control: Control) -> _Number:
        box = _Number(control, control.limits[0])
        box.entered.connect(self.changed)
        box.refused.connect(self.refused)
        return box

    def _arrange(self) -> None:
        def line(name: str, box: QWidget) -> QWidget:
            return holder(row(label(name), STRETCH, box))

        self._range = holder(row(label("From"), self.start, STRETCH, label("to"), self.end))
        self._count = line(f"Frames (at most {animation.FRAME_LIMITS[1]})", self.frames)
        self._resolution = line("PNG resolution, dpi", self.dpi)
        self._motion = holder(
            column(label("ANIMATE", "heading"), self.variable, self._range, self._count)
        )
        size = (
            line("Width, cm", self.width_cm),
            line("Height, cm", self.height_cm),
            line("Text size, points", self.text_points),
            self._resolution,
        )
        groups = (
            column(label("PICTURE", "heading"), self.picture),
            column(label("SIZE", "heading"), self.preset, *size),
            column(label("TITLE", "heading"), self.title, self.legend),
        )
        self.setLayout(column(*groups, self._motion, STRETCH, spacing=14, margins=(12, 10)))

    @property
    def subject(self) -> Subject:
        return self._subjects[self.picture.currentIndex()]

    @property
    def figure_style(self) -> FigureStyle:
        width, height = (round(b.value * _PIXELS_TO_A_CM) for b in (self.width_cm, self.height_cm))
        title, legend = self.title.text().strip(), self.legend.isChecked()
        return FigureStyle(width, height, self.text_points.value, title, legend)

    @property
    def animation_choice(self) -> AnimationChoice | None:
        if not isinstance(subject := self.subject, CanvasSubject) or not self.variable.value:
            return None
        numbers = self.start.value, self.end.value, int(self.frames.value)
        return AnimationChoice(subject, self.variable.value, *numbers)

    def animate(self) -> None:
        """Chooses the first number that can be animated, or else the training steps."""
        if isinstance(subject := self.subject, CanvasSubject):
            self.variable.choose(next(iter(animation.variables(subject.scene)), animation.STEPS))
            self._use_variable()

    def give_up_recalled_size(self) -> bool:
        """Tries the size's usual text, and then a slide, and says whether that changed anything.

        A size that the user has chosen for this figure stays as it is.
        """
        now = self.figure_style
        for name in (self.preset.value, "Slide") if self._size_is_recalled else ():
            if name in SIZES and replace(SIZES[name], title=now.title, legend=now.legend) != now:
                self.preset.choose(name)
                self._use_preset()
                return True
        return False

    def _note_chosen_size(self) -> None:
        self._size_is_recalled = False

    def _remembered(self) -> dict[str, _Number]:
        return {
            "figure/width": self.width_cm,
            "figure/height": self.height_cm,
            "figure/text": self.text_points,
            "dpi": self.dpi,
        }

    def remember(self) -> None:
        stored = preferences()
        stored.setValue("figure/size", self.preset.value)
        for key, box in self._remembered().items():
            stored.setValue(key, box.value)

    def _recall(self) -> None:
        stored = preferences()
        self.dpi.show_value(DEFAULT_DPI)
        self._use_preset()
        self.preset.choose(str(stored.value("figure/size")))
        for key, box in self._remembered().items():
            value, (low, high) = stored.value(key, 0.0, float), box.control.limits
            if isinstance(value, float) and low <= value <= high:
                box.show_value(value)

    def _use_preset(self) -> None:
        if style := SIZES.get(self.preset.value):
            self.width_cm.show_value(round(style.width / _PIXELS_TO_A_CM, 2))
            self.height_cm.show_value(round(style.height / _PIXELS_TO_A_CM, 2))
            self.text_points.show_value(style.text_points)
        self.changed.emit()

    def _show_subject(self) -> None:
        subject, options = self.subject, {_STILL: "Nothing: a still figure"}
        self.title.setText(subject.title)
        self.legend.setChecked(bool(subject.legend))
        self.legend.setHidden(subject.legend is None)
        if isinstance(subject, CanvasSubject):
            options[animation.STEPS] = "The training steps"
            for name, control in animation.variables(subject.scene).items():
                options[name] = f"{name.partition('.')[0].capitalize()}: {control.label}"
        self.variable.offer(options)
        self._motion.setHidden(len(options) == 1)
        self._use_variable()

    def _use_variable(self) -> None:
        choice = self.animation_choice
        control = animation.variables(choice.canvas.scene).get(choice.variable) if choice else None
        if control:
            for box, value in zip((self.start, self.end), control.slider, strict=True):
                box.control = replace(control, label=box.control.label)
                box.show_value(value)
        self._range.setHidden(control is None)
        self._count.setHidden(choice is None)
        self._resolution.setHidden(choice is not None)
        self.changed.emit()


def _chooser(
    name: str, help: str, action: Callable[[], object], options: Mapping[Any, str] = {}
) -> Chooser:
    """Returns one whose width does not depend on its longest option."""
    chooser = Chooser(name, help, action, options)
    chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    chooser.setMinimumContentsLength(10)
    return chooser
