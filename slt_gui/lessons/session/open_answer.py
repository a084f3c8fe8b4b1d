"""An answer that was opened from a file is held apart from the user's own work."""

from dataclasses import dataclass
from pathlib import Path

from slt_core.lessons.model import Lesson
from slt_core.scene import Scene
from slt_gui.lessons.session.step_work import StepKey
from slt_gui.lessons.session.suspended_work import SuspendedWork


@dataclass
class AnswerFile:
    """This is an answer that was opened. It stands in for the user's own work on its step."""

    key: StepKey
    scene: Scene
    path: Path | None
    left: SuspendedWork | None = None
    """The answer with its history, while its step is off the stage."""

    def belongs_to(self, lesson: Lesson, position: int) -> bool:
        return self.key == (lesson.name, lesson.steps[position].name)

    @property
    def unsaved_off_stage(self) -> bool:
        return self.left is not None and self.left.unsaved
