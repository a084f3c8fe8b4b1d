"""A student's moves in a lesson, and the way of homework from its setting to its marks."""

from PySide6.QtTest import QTest

from gui_support import LEFT
from random_user.hands import WORDS, is_open, move
from slt_core.lessons import files
from slt_core.lessons.homework.hand_in import load_hand_in
from slt_core.lessons.library import built_in
from slt_gui.canvas.widget import Canvas
from slt_gui.lessons.homework.hand_in_dialog import HandInDialog
from slt_gui.lessons.homework.marks_window import MarksWindow
from slt_gui.lessons.playing.next_bar import NextBar
from slt_gui.lessons.playing.prediction_card import PredictionCard
from slt_gui.lessons.playing.question_card import QuestionCard
from slt_gui.widgets.term_card import TermCard, TermExplainer
from support import ROOT

HOMEWORK = ROOT / "tests" / "fixtures" / "homework-v2.sltl"


def open_a_step(hands, wanted):
    lessons = [*built_in().values(), *hands.session.library.own.values()]
    places = ((one, k) for one in lessons for k, step in enumerate(one.steps) if wanted(step))
    hands.session.open(*hands.pick(places))
    hands.pause()


def read_up_to_the_prediction(hands):
    for _ in hands.session.step.additions:
        hands.session.flow.add()


def read_up_to_the_task(hands):
    read_up_to_the_prediction(hands)
    hands.session.flow.commit()


@move(1)
def open_a_lesson(hands):
    open_a_step(hands, lambda _: True)
    return hands.session.active


@move(0.7)
def skip_a_step(hands):
    before = hands.session.position
    hands.press(hands.pick(["Shift+PgDown", "Shift+PgUp"]))
    return hands.session.position != before


@move(0.7)
def predict(hands):
    kind = hands.pick(["choice", "number", "boundary"])
    open_a_step(hands, lambda step: step.asked and step.asked.kind == kind)
    if hands.scene.response.committed:
        hands.press("Ctrl+Shift+R")  # which begins the lesson clean
    read_up_to_the_prediction(hands)
    if not (card := hands.any(PredictionCard)) or hands.session.flow.response.committed:
        return False
    if kind == "boundary" and (canvas := hands.any(Canvas)):
        hands.sweep(canvas)
    for control in hands.pick(card.choices), hands.pick(card.hands), card.number, card.swap:
        if control.isVisible():
            hands.work(control)
    hands.press("PgDown")
    return hands.scene.response.committed


@move(0.4)
def take_a_hint(hands):
    open_a_step(hands, lambda step: step.goal and step.goal.hints)
    read_up_to_the_task(hands)
    before, bar = hands.scene.response.hints, hands.any(NextBar)
    if bar and bar.hint.isVisible():
        bar.hint.click()
    return hands.scene.response.hints > before


@move(0.3)
def type_an_answer(hands):
    open_a_step(hands, lambda step: step.typed)
    read_up_to_the_task(hands)
    before, card = hands.scene.response.typed, hands.any(QuestionCard)
    if card and card.typed.isVisible():
        hands.type(card.typed, hands.pick(WORDS))
    return hands.scene.response.typed != before


@move(1.5)
def read_a_glossary_card(hands):
    texts = (each for each in hands.front.findChildren(TermExplainer) if each.parent().isVisible())
    spots = ((text, box) for text in texts for spot in text.spots for box in spot.boxes)
    if found := hands.pick(spots):
        hands.hover(found[0].parent(), found[1].center().toPoint())
    return found and hands.any(TermCard)


@move(0.15)
def set_homework(hands):
    """The lecturer saves a student edition, and then tries it."""
    hands.window.open_path(HOMEWORK)
    hands.wait(lambda: not hands.window.files.importer.progress_task.busy)
    hands.written = None
    hands.window.lessons_menu.save_student_edition()
    hands.wait(lambda: not hands.window.files.importer.progress_task.busy)
    if not (hands.written and hands.written.exists()):
        return False
    hands.window.open_path(hands.written)
    return files.load_lesson(hands.written).student_edition


@move(0.3)
def hand_in(hands):
    hands.window.lessons_menu.hand_in()
    if not (dialog := hands.dialog(HandInDialog)):
        return False
    hands.type(dialog.name, name := hands.pick(["Ann", "<b>Bo", "=1+1"]))
    hands.pause(hands.pick([0, 50]))
    dialog.save.click()
    return load_hand_in(hands.written).student == name


@move(0.2)
def mark_homework(hands):
    hands.window.lessons_menu.mark_homework()
    window = hands.dialog(MarksWindow)
    hands.until(lambda: not window.job.running, hands.pick([0.05, 2]))
    table = window.table
    if not (table.rowCount() and table.columnCount()):
        return False
    cell = table.model().index(
        *map(hands.random.randrange, (table.rowCount(), table.columnCount()))
    )
    table.scrollTo(cell)
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(cell).center())
    hands.pause(20)
    marked = any(each.marks for each in window.book.submissions)
    hands.pick([window.open_answer, window.save]).click()
    if not is_open(window):
        hands.pause(20)
        hands.session.answers.close()
        hands.until(window.isVisible, 1)
    return marked


@move(0.4)
def remove_a_lesson(hands):
    """Other moves make lessons, and a library that only grew would look like a leak."""
    own = hands.session.library.own
    if len(own) < 3:
        return False
    hands.session.open(lesson := hands.pick(own.values()))
    hands.window.lessons_menu.remove()
    return lesson.name not in hands.session.library.own
