"""This module decides whose scene is in the store while a lesson is open.

It is the playground's, the user's own work on a step, or an answer that was opened from a file.
The other two are set aside meanwhile, each with its undo history.
"""

from dataclasses import dataclass, replace

from PySide6.QtCore import QObject

from slt_core.common.errors import InputError
from slt_core.curtain.hidden import Hidden
from slt_core.lessons.flow.carrying import fair_start
from slt_core.lessons.hiding import hidden_in
from slt_core.lessons.model import Lesson, LessonStep, slug
from slt_core.scene import Scene
from slt_gui.files.autosave import autosave_failure
from slt_gui.files.document import ANSWER_STEM, Document
from slt_gui.lessons.session.open_answer import AnswerFile
from slt_gui.lessons.session.step_work import RESUMED, StepWork, differs, is_changed
from slt_gui.lessons.session.suspended_work import SuspendedWork, replace_scene
from slt_gui.state.curtain import USUALLY_BEHIND
from slt_gui.state.tool_state import Tool
from slt_gui.state.workspace import Workspace


@dataclass(frozen=True)
class _SuspendedPlayground:
    """This is all that a lesson replaces, and that comes back afterwards."""

    work: SuspendedWork
    staged: tuple[str, ...]
    hidden: Hidden
    in_stages: bool
    tool: Tool


class StepStage(QObject):
    """This puts a step's scene and controls on the stage, and keeps what is done to the scene."""

    def __init__(
        self, workspace: Workspace, document: Document, work: StepWork, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._workspace, self._store = workspace, workspace.store
        self._document, self._work = document, work
        self._playground: _SuspendedPlayground | None = None
        self._place: tuple[Lesson, int] | None = None
        self.answer: AnswerFile | None = None
        """The answer that was opened from a file, whether or not its step is on the stage."""
        self._start: tuple[Lesson, int, object, Scene] | None = None
        self._store.changed.connect(self._keep_work)

    @property
    def active(self) -> bool:
        """Whether the playground's work is set aside."""
        return self._playground is not None

    @property
    def step(self) -> LessonStep | None:
        """The step whose scene is in the store."""
        if not self._place:
            return None
        lesson, position = self._place
        return lesson.steps[position]

    @property
    def start(self) -> Scene:
        """How the step on the stage began, with any work that it carried on from the one before."""
        scene = self._store.scene
        if not self._place:
            return scene
        (lesson, position), origins, known = self._place, scene.response.origins, self._start
        if not (known and known[0] is lesson and known[1] == position and known[2] is origins):
            known = self._start = lesson, position, origins, fair_start(lesson, position, scene)
        return known[3]

    @property
    def is_changed(self) -> bool:
        """Whether the stage differs from how its step begins."""
        return self._place is not None and is_changed(self._store.scene, self.start)

    @property
    def shows_answer(self) -> bool:
        """Whether the stage has an answer that was opened, and not the user's own work."""
        return bool(self.answer and self._place and self.answer.belongs_to(*self._place))

    def enter(self, lesson: Lesson, position: int) -> None:
        """Put a step on the stage, which any other step must have left."""
        workspace, step = self._workspace, lesson.steps[position]
        if not self._playground:
            self._playground = _SuspendedPlayground(
                self._set_aside_with_autosave(),
                workspace.staged.names,
                workspace.curtain.hidden,
                workspace.curtain.in_stages,
                workspace.tool_state.tool,
            )
        answer, path = self.answer, None
        if answer and answer.belongs_to(lesson, position):
            found = answer.left if answer.left else answer.scene
            path, answer.left = answer.path, None
        else:
            found = self._work.resume(lesson, position)
        response = (found.scene if isinstance(found, SuspendedWork) else found).response
        if hidden := hidden_in(step, response):  # this must come before the scene can be drawn
            workspace.curtain.set_hidden(hidden)
        if isinstance(found, SuspendedWork):
            found.restore()
        else:
            replace_scene(self._store, self._document, found, path)
        self.take_version(lesson, position)
        self._keep_work()
        tools = workspace.tool_state
        tools.set_tool(tools.usual_tool)
        if step.tool and "tools" in step.controls:
            tools.set_tool(Tool[step.tool.upper()])  # the scene may refuse it
        workspace.highlights.choose_bound("")

    def leave(self) -> None:
        """Put the step's scene away with its history. The store then belongs to no step."""
        self._store.end()
        if self._workspace.messages.text == RESUMED:
            self._workspace.messages.show("")
        if self.answer and self.shows_answer:
            self.answer.left = self._set_aside_with_autosave()
        elif self._place:
            self._work.leave(*self._place, SuspendedWork(self._store, self._document))
        self._place = None

    def restore_playground(self) -> None:
        """Bring back whatever the first step replaced."""
        if playground := self._playground:
            # This comes while still active, or the window would take it for an opened file.
            playground.work.restore()
            self._playground, self._document.answer_stem = None, ANSWER_STEM
            self._workspace.curtain.behind = USUALLY_BEHIND
            self._workspace.curtain.set_hidden(playground.hidden, in_stages=playground.in_stages)
            self._workspace.staged.limit()
            self._workspace.staged.choose(playground.staged)
            self._workspace.tool_state.set_tool(playground.tool)

    def take_version(self, lesson: Lesson, position: int) -> None:
        """Go on with the same scene in a new version of its step, which begins like the old."""
        self._place = lesson, position
        self._document.answer_stem = f"{slug(lesson.title) or 'lesson'}-step-{position + 1}"

    def replace_work(self, name: str, scene: Scene) -> None:
        """Put a scene on the stage as one undo step. What was there joins the earlier work."""
        if self._place:
            self._store.end()
            now = self._store.scene
            is_unsaid = replace(now.response, explained=False) != replace(
                scene.response, origins=now.response.origins, explained=False
            )
            if self.is_changed or (is_unsaid and differs(now, self.start)):
                self._work.add_earlier(*self._place, now)
            self._store.lock = ""  # the flow sets it again, as the scene comes with its response
            self._store.apply(name, lambda _: replace(scene, response=replace(scene.response)))

    def move_outdated_work(self, old: Lesson, new: Lesson, *, only_seen: bool = False) -> bool:
        """Move whatever has no place in a new version to the earlier work, and say if any did."""
        moved, answer = self._work.follow(old, new, only_seen=only_seen), self.answer
        if answer and answer.key[0] == old.name and new.find(answer.key[1]) is None:
            if answer.left and answer.left.unsaved:
                self._work.add_earlier(old, old.position(answer.key[1]), answer.left.scene)
            self.forget_answer()
        return moved

    def forget_answer(self) -> None:
        """Drop the opened answer without a question."""
        if self.shows_answer:
            self._place = None
        if self.answer and self.answer.left:
            self.answer.left.discard()
        self.answer = None

    def _keep_work(self) -> None:
        if self._place and not (self._store.dragging or self.shows_answer):
            self._work.keep(*self._place, self._store.scene, self.start)

    def _set_aside_with_autosave(self) -> SuspendedWork:
        work = SuspendedWork(self._store, self._document)
        try:
            work.autosave()
        except InputError as error:
            self._workspace.messages.show(autosave_failure(error))
        return work
