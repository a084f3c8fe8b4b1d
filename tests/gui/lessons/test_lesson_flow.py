"""A student, and then a class, goes through the stages of a step."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QPushButton, QWidget

from flow_lesson import CHOICE, LAB, LINE, PAINTING, flow_document, flow_lesson
from gui_support import LEFT
from lesson_support import change, earlier_work, settled
from plot_support import rgb
from slt_core.common.formatting import risk_text
from slt_core.labs import final_outcome, lab_of
from slt_core.lessons.files import lesson_from_document
from slt_core.lessons.flow.phases import StepPhase
from slt_core.lessons.quantities import QuantityReader
from slt_core.lessons.recipes import follow
from slt_core.lessons.text import parse_text
from slt_core.scene import Scene
from slt_gui.widgets.rich_text import Prose

pytestmark = pytest.mark.usefixtures("questions")


@pytest.fixture
def student(open_window):
    return open_window(size=(1024, 768))


def take(user, position, **keys):
    document = flow_document()
    document["steps"][position] |= keys
    user.window.session.library.save(lesson := lesson_from_document(document))
    user.window.session.open(lesson, position)
    return settled(user)


def predict(user):
    flow = user.window.session.flow
    flow.add()
    flow.respond(choice="It does")
    flow.commit()


def stroke(user, *places):
    canvas = user.window.lessons.view.stage.panes.canvas
    spots = [canvas.viewport.point(np.array(place)).toPoint() for place in places]
    QTest.mousePress(canvas, LEFT, pos=spots[0])
    QTest.mouseMove(canvas, spots[1])
    QTest.mouseRelease(canvas, LEFT, pos=spots[1])


def test_a_step_unfolds_and_what_was_said_is_kept(student, open_window):
    text, session = take(student, CHOICE), student.window.session
    stage, card = student.window.lessons.view.stage, text.prediction
    bayes_tile = stage.slim_tiles.readouts["bayes_risk"]
    assert not (card.isVisible() or bayes_tile.isVisible() or "bayes" in student.scene.overlays)
    student.click(text.next_bar.proceed)
    assert card.isVisible() and bayes_tile.isVisible() and "bayes" in student.scene.overlays
    change(student, {"n": 100})
    student.press("PgDown")
    assert student.scene.draws == 60 and session.flow.locked and not stage.step_controls.isVisible()
    student.click(card.choices[0])
    student.click(text.next_bar.proceed)
    assert text.instruction.isVisible() and not (
        card.outcome.isVisible() or text.explanation.isVisible()
    )
    QTest.keyClicks(text.asking.typed, "It is too local")
    change(student, {"n": 100})
    student.wait(text.explanation.isVisible)
    assert settled(student).explanation.plain == "It memorises 100 points."
    assert (card.predicted.words.plain, card.outcome.words.plain) == ("It does", "No")
    student.store.undo()
    session.reset()
    student.press("PgUp")
    session.writer.flush()
    later = open_window()
    later.window.session.open(session.lesson, CHOICE)
    assert settled(later).asking.typed.toPlainText() == "It is too local"
    assert later.scene.response.choice == "It does" and not later.window.session.flow.locked


def test_one_button_shows_the_answer_and_only_after_the_student_has_typed(student):
    text, session = take(student, CHOICE), student.window.session
    predict(student)
    session.flow.explain()
    shown = [each for each in student.window.findChildren(QAbstractButton) if each.isVisible()]
    assert [each for each in shown if "your answer" in each.text()] == []
    student.press("PgDown")
    assert not (session.answer_shown or text.asking.reveal.isEnabled())
    assert text.asking.typed.hasFocus() and "Type an answer" in student.workspace.messages.text
    QTest.keyClicks(text.asking.typed, "Mine")
    assert [each for each in shown if each.text() == "Show the answer"] == [text.asking.reveal]
    assert text.asking.reveal.isEnabled() and not student.workspace.messages.text
    student.press("PgDown")
    assert session.answer_shown


def test_a_long_typed_answer_grows_its_box_and_keeps_the_cursor_in_view(student):
    box = take(student, CHOICE).asking.typed
    predict(student)
    box.setFocus()
    box.insertPlainText("A line.\n" * 60)
    student.qtbot.wait(50)
    assert box.verticalScrollBar().maximum() == 0
    assert box.viewport().visibleRegion().contains(box.cursorRect().center())


def test_beginning_clean_sets_the_response_aside(student):
    text, session = take(student, CHOICE), student.window.session
    predict(student)
    QTest.keyClicks(text.asking.typed, "Mine")
    session.begin_clean()
    assert session.flow.phase == StepPhase.SET_UP and session.work.kept(session.lesson, 0) is None
    earlier_work(student)[0].trigger()
    assert text.asking.typed.toPlainText() == "Mine" and not student.store.lock


def test_hints_feedback_and_a_number_on_carried_points(student):
    take(student, CHOICE)
    session = student.window.session
    predict(student)
    change(student, {"n": 90})
    session.next()
    text = settled(student)
    assert student.scene.draws == 90
    student.type(text.prediction.number, "12%")
    assert text.prediction.predicted.words.plain == "0.12" and not text.goal.shortfall.isVisible()
    student.click(text.next_bar.hint)
    assert (
        text.goal.hints.plain == "Hint 1. Move the slider."
        and not text.next_bar.explain.isVisible()
    )
    change(student, {"learner.k": 3})
    assert settled(student).goal.shortfall.text().endswith("is 3, and it must be at least 5.")
    change(student, {"learner.k": 31})
    assert settled(student).goal.feedback.plain == "31 is far too many."
    change(student, {"learner.k": 7})
    student.wait(text.explanation.isVisible)
    fixed = follow(student.scene, {"learner.k": 5})
    expected = QuantityReader(fixed, fixed).shown("training_error").text
    student.wait(lambda: text.prediction.outcome.words.plain == expected)
    change(student, {"learner.k": 31})  # an experiment after the goal is no mistake
    assert not settled(student).goal.feedback.isVisible() and text.explanation.isVisible()
    change(student, {"learner.k": 7})
    session.previous()
    change(student, {"n": 70})
    session.next()
    assert student.scene.draws == 90 and settled(student) and session.live_values.mark.met
    session.reset()
    assert (student.scene.draws, student.scene.response.number) == (70, 0.12)


@pytest.mark.parametrize("position", [LINE, PAINTING])
def test_a_drawn_boundary_is_compared_with_the_fit(student, position):
    text, start = take(student, position), student.scene
    assert student.settle().fit is None
    student.workspace.curtain.lift()
    stroke(student, (-0.8, -0.3), (0.8, 0.2))
    rule = student.scene.response.rule
    assert rule and student.scene == start and student.workspace.curtain.hides("fit")
    student.click(text.next_bar.proceed)
    drawn = follow(
        start, {"learner": "by_hand"} | {f"learner.{k}": v for k, v in rule.settings().items()}
    )
    risk = risk_text(QuantityReader(drawn, drawn).result.true_risk)
    student.wait(lambda: text.prediction.predicted.words.plain == f"True risk {risk}")
    fitted = risk_text(student.settle().true_risk)
    assert settled(student).prediction.outcome.words.plain == f"True risk {fitted}"


def test_the_clicker_takes_a_show_of_hands_and_reads_a_long_step_to_its_end(student):
    take(student, CHOICE, explanation="It goes on and on. " * 200)
    student.window.presenter.start()
    projection, flow = student.window.presenter.projection, student.window.session.flow
    student.wait(projection.isActiveWindow)
    card, scroller = projection.text.prediction, projection.text.area.verticalScrollBar()
    QTest.keySequence(projection, "PgDown")
    for field, count in zip(card.hands, ("3", "24"), strict=False):
        QTest.keyClicks(field, count)
    QTest.keySequence(projection, "PgDown")
    assert (flow.response.choice, flow.response.hands[:2], flow.locked) == ("No", (3, 24), False)
    QTest.keySequence(projection, "PgUp")
    assert flow.locked
    while student.window.session.position == CHOICE:
        read_to = scroller.value(), scroller.maximum()
        QTest.keySequence(projection, "PgDown")
        student.qtbot.wait(10)
    assert read_to[1] > 500 and read_to[1] - read_to[0] <= 16


def test_a_labs_numbers_outlast_a_change_of_view(student):
    scene = flow_lesson().steps[LAB].scene
    other = {"lab.view": list(lab_of(scene).views)[-1]}
    here, there = (final_outcome(each).readouts for each in (scene, follow(scene, other)))
    key = min(key for key, value in here.items() if value is not None and key not in there)
    text = take(student, LAB, text=f"It is {{{{lab.{key}}}}}.")
    lab = student.window.lessons.view.stage.panes.lab
    assert not lab.theorem.isVisible()
    assert "<b>" not in lab.charts.views[0].toolTip()
    student.window.session.flow.commit()
    before = settled(student).body.plain
    assert not (lab.findings.isVisible() or lab.hint.isVisible()) and "–" not in before
    change(student, other)
    assert settled(student) and text.body.plain == before


def test_a_term_explains_itself_on_hover_and_from_the_keyboard(student):
    body = take(student, CHOICE).body
    QTest.mouseMove(body, body.terms.spots[0].boxes[0].center().toPoint())
    assert body.terms.card.isVisible() and "risk" in body.terms.card.text.partition(":")[0].lower()
    body.setFocus(Qt.FocusReason.TabFocusReason)
    student.press("Esc")
    assert body.terms.card is None
    student.press("Right")
    assert body.accessibleDescription() == body.terms.card.text


def test_no_term_explains_itself_just_because_a_button_has_gone(student):
    body = take(student, CHOICE).body
    body.repaint()
    button = QPushButton(body.parentWidget())
    button.show()
    QWidget.setTabOrder(button, body)
    button.setFocus()
    QTest.keyClick(body.window().windowHandle(), Qt.Key.Key_Tab)
    assert body.hasFocus() and body.terms.card
    button.setFocus()
    body.setFocus(Qt.FocusReason.TabFocusReason)  # as Qt does when the button disappears
    assert body.hasFocus() and body.terms.card is None


def test_a_switch_is_quoted_as_yes_or_no():
    for on, word in ((True, "yes"), (False, "no")):
        scene = follow(Scene(), {"lab": "rademacher", "lab.view": "ghost", "lab.peek": on})
        assert QuantityReader(scene, scene).shown("lab.peek").text == word


def test_formulas_make_room_for_their_depth_and_their_numbers(student, qtbot):
    prose = Prose(14)
    qtbot.addWidget(prose)
    prose.setFixedWidth(90)
    prose.show_text(
        parse_text(r"$\dfrac{1}{\dfrac{a}{\sqrt{ {{n}} }}}$ wordsbelow it"), lambda _: "200"
    )
    qtbot.waitUntil(lambda: prose.ready)
    ((_, picture, numbers),) = prose._passage._pictures.values()
    bottom = prose.place_of_letter(0).y() - picture.above + picture.image.height()
    assert prose.place_of_letter(len("# wordsbelow it") - 1).y() - 11 >= bottom
    assert numbers == ["200"] and picture.slots[0].top() > picture.above


@pytest.mark.parametrize("sentences", range(24, 34))
def test_scrolling_to_the_explanation_slices_no_line(student, sentences):
    words, unasked = "It goes on and on and on. ", {"question": "", "answer": "", "typed": False}
    text = take(student, CHOICE, text=words * sentences, explanation=words * 9, **unasked)
    predict(student)
    student.window.session.flow.explain()
    settled(student)
    scroller, viewport = text.area.verticalScrollBar(), text.area.viewport()
    student.wait(lambda: scroller.value() > 0)
    student.qtbot.wait(20)
    edge = rgb(viewport)[0]
    assert (edge == edge[0]).all()
    assert text.explanation.visibleRegion().boundingRect() == text.explanation.rect()
    assert student.window.session.flow.read_on is None
