"""Before a window closes, this asks about any lesson work that is not safely in a file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from slt_core.common.errors import InputError
from slt_core.io import scene_file
from slt_core.io.files import write_atomically
from slt_core.lessons import files
from slt_gui.files import dialogs
from slt_gui.files.dialogs import Button
from slt_gui.lessons.session.session import LessonSession


@dataclass(frozen=True)
class _Unkept:
    """This is a piece of work that exists only in memory, with a way to save it elsewhere."""

    description: str
    reason: str
    kind: str
    suggested: Path
    save: Callable[[Path], object]


def may_close(session: LessonSession, window: QWidget) -> bool:
    """Say whether all lesson work is kept, saved or knowingly discarded."""
    if not session.answers.may_leave_all():
        return False
    session.refresh()
    session.writer.flush()
    return all(_is_settled(each, window) for each in list(_unkept(session)))


def _unkept(session: LessonSession) -> Iterator[_Unkept]:
    error = session.writer.last_error
    for lesson in session.library.unwritten:
        save = partial(files.save_lesson, lesson)
        yield _Unkept(
            f"The lesson “{lesson.title}”", error, "Lesson", files.suggested_path(lesson), save
        )
    for scene in session.work.unwritten():
        name, step = scene.exercise if scene.exercise else ("", "")
        what = f"Your work on {_step_called(session, name, step)}"
        suggested = Path(f"answer{scene_file.SUFFIX}")
        yield _Unkept(what, error, "Scene", suggested, partial(scene_file.save_scene, scene))
    for (name, step, field), draft in session.library.drafts.items():
        what = f"What you typed as the {field} of {_step_called(session, name, step)}"
        write = partial(write_atomically, content=draft.text.encode(errors="replace"))
        yield _Unkept(what, draft.reason, "Text", Path(f"{field}.txt"), write)


def _step_called(session: LessonSession, name: str, step: str) -> str:
    lesson = session.library.find(name)
    position = lesson.find(step) if lesson else None
    if not lesson or position is None:
        return "a former step"
    return f"step {position + 1} of “{lesson.title}”"


def _is_settled(work: _Unkept, window: QWidget) -> bool:
    question = (
        f"{work.description} could not be kept: {work.reason.rstrip('.')}.\n\n"
        "Save it as a file of its own?"
    )
    answer = dialogs.ask(window, question, Button.Save | Button.Discard | Button.Cancel)
    if answer != Button.Save:
        return answer == Button.Discard
    path = dialogs.file_to_write(window, "Save", work.suggested, {work.suggested.suffix: work.kind})
    if not path:
        return False
    try:
        work.save(path)
    except InputError as error:
        dialogs.complain(window, str(error))
        return False
    return True
