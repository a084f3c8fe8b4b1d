"""This widget shows one student's answer to one step, without putting it on the stage."""

from collections.abc import Iterator

from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from slt_core.common.formatting import format_number
from slt_core.common.progress import Checkpoint
from slt_core.lessons.homework import mark_tables
from slt_core.lessons.homework.mark_book import MarkBook
from slt_core.lessons.homework.submissions import Submission
from slt_core.lessons.model import LessonStep
from slt_core.lessons.text import parse_text
from slt_core.scene import Scene
from slt_gui.lessons.printing.pictures import main_picture
from slt_gui.plots.export import SCREEN_DPI, to_image
from slt_gui.plots.page import FigureStyle
from slt_gui.state.jobs import Job, JobContext
from slt_gui.style.theme import current_theme
from slt_gui.widgets.build import described, placeholder, row

_PICTURE = FigureStyle(380, 270, 8)


class AnswerPreview(QWidget):
    """It has the answer's picture on the left, and its mark and typed text on the right."""

    def __init__(self, jobs: JobContext) -> None:
        super().__init__()
        self.picture = placeholder()
        self.picture.setMargin(0)
        self.picture.setFixedSize(_PICTURE.width, _PICTURE.height)
        words = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.words = described(words, "The answer", "The mark, the typed text and any flags.")
        self.words.setFont(current_theme().font(13))
        self.words.setPlaceholderText("Click a cell to see that answer here.")
        self.setLayout(row(self.picture, self.words, spacing=10))
        self.setFixedHeight(_PICTURE.height)
        self.picture.hide()
        self._drawn: Scene | None = None
        self.job = Job(jobs, self)
        self.job.yielded.connect(self._take_picture)
        self.job.failed.connect(self.picture.setText)

    def show_answer(self, book: MarkBook, submission: Submission, position: int | None) -> None:
        """Without a step's `position`, this shows what concerns the whole file."""
        scene = None
        if submission.lesson and position is not None:
            step = submission.lesson.steps[position]
            heading = f"{submission.who}, step {position + 1}: {step.title}"
            lines, scene = _about_step(submission, step), submission.work.get(step.name)
        else:
            heading, lines = submission.who, _about_file(book, submission)
        text = "\n\n".join((heading, *lines))
        if text != self.words.toPlainText():
            self.words.setPlainText(text)
        self.picture.setVisible(scene is not None)
        if scene and scene is not self._drawn:
            self._draw(scene)

    def clear(self) -> None:
        self.words.clear()
        self.picture.hide()

    def _draw(self, scene: Scene) -> None:
        ratio = self.devicePixelRatioF()

        def work(checkpoint: Checkpoint) -> Iterator[QImage]:
            image = to_image(main_picture(scene).figure(_PICTURE, checkpoint), SCREEN_DPI * ratio)
            image.setDevicePixelRatio(ratio)
            yield image

        self._drawn = scene
        self.picture.setText("Drawing…")
        self.job.start(work)

    def _take_picture(self, image: QImage) -> None:
        self.picture.setPixmap(QPixmap.fromImage(image))


def _about_file(book: MarkBook, submission: Submission) -> Iterator[str]:
    yield f"File: {submission.path}"
    if missing := mark_tables.missing_steps(book, submission):
        yield f"Missing steps: {missing}"
    if remarks := mark_tables.remarks_on(submission):
        yield f"Not marked: {remarks}"
    yield from (f"Flag: {flag}" for flag in mark_tables.flags_of(book, submission))


def _about_step(submission: Submission, step: LessonStep) -> Iterator[str]:
    def plain(source: str) -> str:
        return parse_text(source).plain(lambda _: "…")

    yield from (f"Flag: {flag}" for flag in submission.flags.get(step.name, ()))
    if step.goal:
        lines = [
            f"Goal: {plain(step.goal.text)}",
            f"Result: {mark_tables.result_of(submission, step)}",
        ]
        if mark := (submission.marks or {}).get(step.name):
            if mark.remarks:
                lines[1] += f" ({mark.remarks})"
            elif mark.value is not None:
                lines[1] += f" ({step.goal.checks[0].quantity} is {format_number(mark.value)})"
        yield "\n".join(lines)
    if step.typed:
        typed = submission.typed(step.name)
        answer = f"Typed answer: {typed}" if typed else "No answer was typed."
        yield f"Question: {plain(step.question)}\n{answer}"
    if prediction := mark_tables.prediction_of(submission, step):
        yield f"Prediction, which is not marked: {prediction}"
    if step.name in submission.work and (hints := submission.work[step.name].response.hints):
        yield f"Hints taken: {hints}"
