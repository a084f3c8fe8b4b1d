"""A lesson's text, the shelf of lessons, the editor and the handout."""

from slt_gui.lessons.text import LessonText

__all__ = ["LessonText"]
