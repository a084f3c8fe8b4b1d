"""This package holds the Lessons page, with its gallery, its editor and its handouts."""

from slt_gui.lessons.text import LessonText

__all__ = ["LessonText"]
