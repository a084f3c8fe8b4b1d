"""This module reads and marks a *submission*, which is any one file that a student handed in."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from slt_core.common.progress import Checkpoint, never_cancel
from slt_core.io.files import fingerprint
from slt_core.lessons import answers
from slt_core.lessons.answers import AnswerRow
from slt_core.lessons.homework.hand_in import is_hand_in, load_hand_in, one_line
from slt_core.lessons.model import Lesson, LessonStep
from slt_core.scene import Scene


@dataclass(frozen=True)
class Submission:
    """This holds what one file has for each step of its lesson, or else why it cannot be marked."""

    path: Path
    student: str = ""
    lesson: Lesson | None = None
    work: Mapping[str, Scene] = field(default_factory=dict)
    """By the step's name, as are the marks and the flags."""
    problem: str = ""
    hand_in_fingerprint: str = ""
    """This is empty for the answer to a single step."""
    marks: Mapping[str, AnswerRow] | None = None
    """None until the submission has been marked."""
    flags: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """These say what is the same in other submissions. Those of the whole file are under ""."""

    @property
    def who(self) -> str:
        return self.student or one_line(self.path.name)

    def typed(self, step: str) -> str:
        return self.work[step].response.typed.strip() if step in self.work else ""

    def lacks(self, step: LessonStep) -> bool:
        """Say whether the step's goal was left untried, or its question or prediction open.

        The answer to a single step lacks none of the others.
        """
        if not (self.hand_in_fingerprint or step.name in self.work):
            return False
        work = self.work.get(step.name)
        untried = step.goal is not None and not work
        # A prediction that a later edition added cannot be missing from work on the goal.
        unpredicted = step.asked and not is_task(step) and not (work and work.response.committed)
        return untried or bool(unpredicted) or (step.typed and not self.typed(step.name))


def is_task(step: LessonStep) -> bool:
    """Say whether the step asks for something that is handed in."""
    return bool(step.goal or step.typed)


def read_submission(path: Path, lessons: Mapping[str, Lesson]) -> Submission:
    """Read a hand-in or a single answer. Whatever is wrong with it becomes its problem."""
    found = Submission(path)
    try:
        if is_hand_in(path):
            hand_in = load_hand_in(path)
            found = Submission(path, hand_in.student, hand_in_fingerprint=fingerprint(path))
            lesson = answers.lesson_named(hand_in.lesson, lessons, hand_in.title)
            return replace(found, lesson=lesson, work=hand_in.work)
        scene, lesson, position = answers.load_answer(path, lessons)
        return Submission(path, lesson=lesson, work={lesson.steps[position].name: scene})
    except Exception as error:
        return replace(found, problem=answers.failure_text(error))


def marked(submission: Submission, checkpoint: Checkpoint = never_cancel) -> Submission:
    """Mark each step that has work. In a hand-in, a task without any is marked as not done."""
    if not (lesson := submission.lesson):
        return submission
    marks, path = {}, submission.path
    for position, step in enumerate(lesson.steps):
        checkpoint()
        scene = submission.work.get(step.name)
        if scene and (step.goal or not (submission.hand_in_fingerprint and submission.lacks(step))):
            marks[step.name] = answers.mark_scene(path, scene, lesson, position, checkpoint)
        elif submission.lacks(step):
            marks[step.name] = replace(answers.row_of(path, lesson, position), result="not done")
    for name in submission.work:
        if lesson.find(name) is None:
            remarks = f"the lesson “{lesson.title}” has no step {name!r}"
            marks[name] = AnswerRow(str(path), lesson.title, remarks=remarks)
    return replace(submission, marks=marks)
