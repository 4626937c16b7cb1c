"""A student replies to questions, and works through a handout."""

from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from logreg_gui.course.handouts import saving_handout
from logreg_gui.course.marking import marking
from logreg_gui.experiment.documents.document import Document
from logreg_gui.experiment.documents.tasks import Task
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.pausing import finish
from logreg_gui.ui.classroom.progress import progress_in
from logreg_gui.ui.documents.open_document import OpenDocument
from logreg_gui.ui.documents.recent import own_lessons
from logreg_gui.ui.widgets.common import em

LESSON = r"""
title = "Week 3"
[data.four]
inputs = ["x"]
rows = [[1, 0], [2, 1], [3, 0], [4, 1]]
[[scene]]
note = "Where is the boundary?"
answer = "In the middle."
question = { kind = "number", solution = 2.5, tolerance = 0.01 }
[[scene]]
note = "Shrink the fit."
settings = { optimizer = "gd" }
points = 2
task = { change = ["lambda"], at_least = { cost = 0.64 }, solution = { settings = { lambda = 1 } } }
[[scene]]
note = "Which is it?"
question = { kind = "choice", choices = ["<b>A line</b>", '$e^x$', "An S"], solution = 2 }
[[scene]]
note = "Why?"
question = { kind = "written" }
"""


@pytest.fixture
def lesson(table):
    return Path(table(LESSON, "week.toml"))


@pytest.fixture
def handout(lesson, tmp_path):
    assert finish(saving_handout(read_lesson(lesson), tmp_path / "week 3.logreg")) == []
    (tmp_path / "in").mkdir()
    return tmp_path / "week 3.logreg"


def keys(app, text):
    """As they come from a keyboard, past the window's shortcuts."""
    for key in text:
        QTest.keyClick(app.window.windowHandle(), key)
    app.settle()


def do(app, *steps):
    for step in steps:
        (app.press if step.startswith("Pg") else app.push)(step)
        app.settle()


def ticks(app):
    return "".join(app.text(f"exercise-{number}")[0] for number in range(1, 5))


def replies(app):
    return [scene.reply for scene in app.moment.viewing.lesson.scenes]


def progress(app):
    return progress_in(app.window.workspace.present.origin)


def test_in_a_lesson_a_reply_is_checked_and_revealing_first_earns_no_tick(start, lesson):
    app = start(lesson)
    assert app.moment.fit is not None
    for text, verdict in (("two", "not a number"), ("2", "Not right"), ("2,51", "✓ Right")):
        assert progress(app).solved == set()
        app.type("replyNumber", text)
        app.settle()
        assert verdict in app.text("replyVerdict")
    do(app, "PgDown")
    assert "2.5 ± 0.01" in app.text("replyVerdict")
    do(app, "PgDown", "PgDown", "choice-1", "checkReply")
    assert app.find("choice-1").words.toPlainText() == "A. <b>A line</b>"
    assert app.find("choice-2").words.toPlainText() == "B. \ufffc"
    assert "Not right" in app.text("replyVerdict")
    do(app, "PgDown", "choice-3")
    assert "The answer is C" in app.text("replyVerdict")
    assert (progress(app).solved, progress(app).shown) == ({0}, {2})


def test_a_handout_shows_as_met_what_is_marked_as_met(start, lesson, handout, tmp_path):
    app = start(handout)
    assert not any(app.find(name).isEnabled() for name in ("addScene", "editLesson", "newLesson"))
    keys(app, "02.5g")
    assert (ticks(app), "not a number" in app.text("replyVerdict")) == ("○○○○", True)
    keys(app, [Qt.Key.Key_Backspace])
    assert not app.find("checkReply").isVisible()
    do(app, "PgDown")
    assert not isinstance(app.window.focusWidget(), QLineEdit)
    app.type("lambda", 1)
    app.push("exercise-3")  # before the fit has come
    app.settle()
    keys(app, "gvb")
    assert (app.moment.viewing.hides_fit, app.moment.viewing.comparison) == (False, None)
    assert ticks(app) == "●✓●○"
    do(app, "exercise-2")
    app.window.session.playhead.cue(0)
    app.type("lambda", 0.1)
    app.settle()
    assert (ticks(app), progress(app).solved) == ("●○●○", {0, 2})
    do(app, "undo", "exercise-1", "resetScene")
    assert app.text("handoutSummary") == "Tasks met: 1 of 1 · Questions answered: 2 of 3"
    app.pick_file("handIn", tmp_path / "in" / "mine.logreg")
    assert "Your name is missing. Scene 4 is not done yet." in app.moment.notice.text
    app.type("studentName", "Ada")
    app.settle()
    assert app.moment.notice is None
    assert app.window.workspace.present.link.path.resolve() in (listed := own_lessons())
    assert set(listed.values()) == {"Week 3 (handout)"}
    (hand_in,) = finish(marking(read_lesson(lesson), tmp_path / "in")).hand_ins
    assert [mark.points for mark in hand_in.marks] == [1, 2, 0, None]
    work = Document.of_lesson(replace(hand_in.work, student="<i>Ada</i>").at(2))
    app.window.workspace.open(OpenDocument(work, work))  # as a click on a mark does
    app.settle()
    do(app, "choice-3")
    assert not any(app.find(name).isVisible() for name in ("handoutState", "handIn"))
    assert (app.text("studentName"), ticks(app)) == ("<i>Ada</i>", "✓✓○○")
    assert (app.find("choice-2").isChecked(), "✗" in app.text("replyVerdict")) == (True, True)


def test_the_end_says_what_is_still_open(start, lesson, handout, tmp_path):
    def end():
        do(app, "exercise-4", "nextScene")
        return app.moment.notice.tone, app.moment.notice.text.partition("”.")[2].strip()

    app = start(handout)
    keys(app, "2")
    missing = "Your name is missing. Scenes 2, 3 and 4 are not done yet."
    assert end() == ("caution", f"{missing} Save it before you hand it in.")
    app.type("studentName", "Ada")
    app.find("replyText").insertPlainText("So.")
    do(app, "exercise-3", "choice-1", "exercise-2")
    app.type("lambda", 1)
    assert end() == ("caution", "Save it before you hand it in.")
    app.pick_file("handIn", tmp_path / "in" / "mine.logreg")
    assert end() == ("good", "")
    app.window.opener.open_path(lesson)
    app.settle()
    do(app, *["nextScene"] * 6)
    assert app.moment.notice.tone == "caution"
    assert app.moment.notice.text.endswith("Scenes 2 and 4 are not done yet.")


def test_no_choice_stands_out_until_it_is_chosen(start, handout):
    def circles():
        images = (app.find(f"choice-{number}").grab().toImage() for number in (1, 3))
        return [image.copy(0, 0, em(1.2), em(1.2)) for image in images]

    app = start(handout)
    do(app, "exercise-3")
    first, last = circles()
    assert (app.find("choice-1").hasFocus(), first == last) == (True, True)
    keys(app, [Qt.Key.Key_Return])
    assert replies(app)[2] == ""
    keys(app, [Qt.Key.Key_Down])
    assert (replies(app)[2], circles()[0] == last) == ("<b>A line</b>", False)
    app.canvas.setFocus()
    assert circles()[1] != last, "the focus must show"


def test_a_fit_is_judged_once(start, lesson, monkeypatch):
    app = start(lesson)
    do(app, "PgDown", "PgDown")
    judged, judging = [], Task.judging
    monkeypatch.setattr(Task, "judging", lambda *a: judged.append(a[2].outcome) or judging(*a))
    app.type("lambda", 1)
    app.settle()
    assert (app.text("taskProgress")[0], progress(app).solved) == ("✓", {1})
    assert sum(each is app.window.session.run.outcome for each in judged) == 1


def test_a_handout_is_done_over_days_from_either_file(start, handout, tmp_path):
    mine, blank = tmp_path / "in" / "mine.logreg", handout.read_bytes()
    app = start(handout)
    app.type("studentName", "Ada L")
    do(app, "exercise-4")
    keys(app, "So 0")
    app.window.close()
    app = start(handout)
    assert (app.text("studentName"), replies(app)[3]) == ("Ada L", "So 0")
    app.push("save")
    assert app.window.findChild(QFileDialog).selectedFiles()[0].endswith("Week 3 - Ada L.logreg")
    app.pick_file(None, mine)
    app.window.close()
    app = start(mine)
    do(app, "exercise-3", "choice-3", "save")
    assert "mine.logreg" in app.text("handoutState")
    do(app, "exercise-1")
    keys(app, "7")
    app.window.close()
    app = start(handout)
    assert replies(app) == ["7", "", "An S", "So 0"]
    do(app, "resetLesson")
    assert (replies(app), ticks(app)) == ([""] * 4, "○○○○")
    app.type("studentName", "Bo")
    app.pick_file("save", tmp_path / "in" / "other.logreg")
    app.window.opener.open_path(mine)
    app.settle()
    assert (app.text("studentName"), replies(app)[2]) == ("Ada L", "An S")
    assert handout.read_bytes() == blank


def test_a_copy_that_was_worked_on_elsewhere_is_not_overlaid(start, handout, tmp_path):
    mine = tmp_path / "mine.logreg"
    app = start(handout)
    keys(app, "111")
    app.pick_file("save", mine)
    keys(app, "2")
    app.window.close()
    mine.write_text(mine.read_text("utf-8").replace('"111"', '"333"'), "utf-8")
    app = start(mine)
    assert (replies(app)[0], "Earlier work" in app.moment.notice.text) == ("333", True)


def test_a_handout_neither_reveals_a_hidden_fit_nor_offers_the_remedy(start, table, tmp_path):
    text = LESSON.replace('answer = "In the middle."', "hides_fit = true")
    text = text.replace('optimizer = "gd"', 'optimizer = "gd", max_iterations = 2')
    finish(saving_handout(read_lesson(Path(table(text, "a.toml"))), tmp_path / "a.logreg"))
    app = start(tmp_path / "a.logreg")
    assert (app.moment.fit, app.find("guess").isEnabled()) == (None, False)
    do(app, "nextScene")
    assert (app.moment.viewing.lesson.index, bool(app.window.session.run.remedy)) == (1, True)
    assert (app.find("remedy").isVisible(), app.find("applyRemedy").isEnabled()) == (False, False)
