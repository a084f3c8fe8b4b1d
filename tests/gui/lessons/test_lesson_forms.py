"""The editor offers everything that a step can do, and loses nothing that is typed."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from flow_lesson import NUMBER, flow_lesson
from lesson_support import change, settled
from slt_core.lessons import files
from slt_core.lessons.library import built_in
from slt_gui.lessons.fields import Listing, Paragraphs
from slt_gui.lessons.forms.lists import TickList

pytestmark = pytest.mark.usefixtures("questions")


def tick(listing, title):
    (item,) = listing.findItems(title, Qt.MatchFlag.MatchExactly)
    item.setCheckState(Qt.CheckState.Checked)


def test_a_whole_step_is_written_and_previewed(user):
    session = user.window.session
    user.window.lessons_menu.new()
    editor = user.window.lessons.view.editor
    user.wait(editor.goal.conditions.isEnabled)
    editor.words["explanation"].setPlainText("That is why.")
    user.click(editor.texts.typed)
    user.click(editor.parts["Predict"])
    form = editor.prediction
    QTest.keyClicks(form.question, "Up or down?")
    assert "two or more choices" in form.standing.text()
    for row, words in zip(form.choices.rows, ("Up", "Down {{nn}}"), strict=True):
        QTest.keyClicks(row.text, words)
    form.choices.rows[1].right.click()
    assert "unknown quantity 'nn'" in editor.problem.text() and not session.flow.locked
    change(user, {"n": 44})
    form.fix.click()
    user.click(editor.parts["Goal"])
    editor.goal.text.setPlainText("Lower it.")
    for rows, words in ((editor.goal.hints, "Slide."), (editor.goal.feedback, "Too far.")):
        rows.add.click()
        rows.rows[0].text.setPlainText(words)
    assert not editor.goal.conditions.rows[0].remove.isEnabled()
    user.click(editor.parts["Picture"])
    editor.picture.additions.add.click()
    tick(editor.picture.additions.rows[0].appears, "Tile: Bayes risk")
    editor.picture.strip.add.click()
    editor.picture.strip.rows[0].text.setPlainText("$R$")
    tick(editor.picture.carry, "The points and their distribution")
    tick(editor.picture.layers, "Density")
    step = files.loads(files.dumps(session.lesson), "saved").steps[0]
    assert (step.asked.correct, step.asked.after, step.typed) == (2, {"n": 44}, True)
    assert (step.goal.hints, step.goal.feedback[0].say) == (("Slide.",), "Too far.")
    assert (step.strip, step.carry, step.additions[0].tiles) == (
        ("$R$",),
        ("data",),
        ("bayes_risk",),
    )
    assert "density" in step.scene.overlays and step.scene.draws != 44
    user.click(editor.parts["Preview"])
    assert session.flow.locked and "bayes_risk" not in user.workspace.staged.tiles
    user.press("PgDown")
    assert editor.preview.prediction.choices[1].words.plain == "Down {{nn}}"
    editor.again.click()
    assert not editor.preview.prediction.isVisible()


def test_editing_one_field_keeps_the_others_and_a_text_that_is_too_long(user):
    session, lesson = user.window.session, flow_lesson()
    session.library.save(lesson)
    session.open(lesson, NUMBER, editing=True)
    settled(user)
    editor, long = user.window.lessons.view.editor, "word " * 1200
    for field in (editor.prediction.question, editor.goal.text):
        field.setPlainText(field.toPlainText())
    before = lesson.steps[NUMBER]
    assert (session.step.predict, session.step.goal) == (before.predict, before.goal)
    editor.goal.hints.rows[1].text.setPlainText(long)
    session.go(0)
    session.go(NUMBER)
    assert editor.goal.hints.rows[1].summary() == long and "Not kept yet" in editor.problem.text()
    editor.goal.hints.rows[1].text.setPlainText("Short.")
    assert not session.library.drafts and session.step.goal.hints[1] == "Short."


def is_in_view(field, part):
    return field.viewport().visibleRegion().contains(part.center())


def test_no_field_scrolls_inside_the_editors_column(open_window):
    user = open_window(size=(1024, 768))
    user.window.session.edit_copy(built_in()["svm"], 25)
    editor = user.window.lessons.view.editor

    def scrolling_fields():
        fields = (*editor.findChildren(Paragraphs), *editor.findChildren(Listing))
        shown = [each for each in fields if each.isVisible()]
        return [each.accessibleName() for each in shown if each.verticalScrollBar().maximum()]

    for title in editor.parts:
        editor.show_part(title)
        user.qtbot.wait(30)
        assert scrolling_fields() == [], title
    editor.show_part("Text")
    field = editor.words["text"]
    field.setFocus()
    field.insertPlainText("A line.\n" * 60)
    user.qtbot.wait(100)
    assert is_in_view(field, field.cursorRect()) and not scrolling_fields()
    editor.show_part("Lesson")
    editor.steps.setFocus()
    QTest.keyClick(editor.steps, Qt.Key.Key_End)
    assert is_in_view(editor.steps, editor.steps.visualItemRect(editor.steps.currentItem()))
    assert not editor.up.visibleRegion().isEmpty()


def test_a_long_list_shows_what_is_ticked_and_unfolds_the_rest(qtbot):
    qtbot.addWidget(listing := TickList("Letters", "", most=2))
    listing.show_items({letter: letter for letter in "ABCDEF"}, ["E"])

    def lines():
        items = map(listing.item, range(listing.count()))
        return [item.text() for item in items if not item.isHidden()]

    assert lines() == ["A", "B", "E", "Show 3 more"]
    listing.setCurrentRow(6)
    QTest.keyClick(listing, Qt.Key.Key_Return)
    assert lines() == list("ABCDEF") and listing.ticked == ("E",)


def test_in_a_small_window_a_new_lessons_controls_leave_room_for_its_form(open_window):
    user = open_window(size=(1024, 768))
    user.window.lessons_menu.new()
    view = user.window.lessons.view
    editor, controls = view.editor, view.stage.step_controls
    user.qtbot.wait(30)
    assert editor.height() > 550 and not controls.isVisible()
    editor.show_part("Preview")
    assert controls.isVisible()
    editor.show_part("Goal")
    assert not controls.isVisible()
    editor.with_controls.click()
    assert controls.isVisible()
    editor.with_controls.click()
    user.window.session.set_editing(False)
    assert controls.isVisible()
