"""Check my code, with the real child process."""

import json
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QFileSystemWatcher, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from logreg_gui.homework import checking
from logreg_gui.homework.running import process
from tests.gui.driver import LEFT, NO_KEYS, wait_for
from tests.homework.solutions import LOOPS, OCTAVE, PORT, SIGMOID

WRONG = PORT.replace("lam / m * shrink", "lam * shrink")
ENDLESS = "def sigmoid(z):\n    while True:\n        pass\n"


@pytest.fixture
def children(monkeypatch):
    """Every process that is started to run a student's code."""
    started, start = [], process.Group.start

    def noting(group, *arguments, **options):
        started.append(start(group, *arguments, **options))
        return started[-1]

    monkeypatch.setattr(process.Group, "start", noting)
    return started


@pytest.fixture
def homework(tmp_path):
    (folder := tmp_path / "homework").mkdir()
    (path := folder / "ex2.py").write_text(WRONG, "utf-8")
    return path


def check(app, path):
    app.push("toEnd")
    app.push("checkCode")
    app.pick_file("chooseFolder" if path.is_dir() else "chooseCode", path)


def lines(app):
    """Each function's name, with the texts under it."""
    cards = app.window.findChildren(QWidget, "result")
    return {
        card.accessibleName(): {each.objectName(): each for each in card.findChildren(QLabel)}
        for card in cards
    }


def statuses(app):
    return {name: parts["resultStatus"].text() for name, parts in lines(app).items()}


def follow(link):
    QApplication.sendPostedEvents()
    QTest.mouseClick(link, LEFT, NO_KEYS, QPoint(8, 8))
    QApplication.sendPostedEvents()


def save(app, path, text, by_renaming=False):
    """As an editor does, and wait for the new check."""
    checker = app.find("codeCheck").checker
    before = checker.report
    written = path.with_name("ex2.tmp") if by_renaming else path
    written.write_text(text, "utf-8")
    written.replace(path)
    wait_for(checker.updated, lambda: checker.report is not before)
    app.settle()


def drawn_in(app, colour):
    """How many pixels of the canvas have this colour."""
    image = app.canvas.viewport().grab().toImage()
    pixels = np.frombuffer(image.constBits(), np.uint32) & 0xFFFFFF
    return int((pixels == int(colour[1:], 16)).sum())


def watched(app):
    return [
        p for w in app.window.findChildren(QFileSystemWatcher) for p in w.files() + w.directories()
    ]


def test_the_first_screen_leads_to_it_and_it_warns_before_it_runs(start, children):
    app = start()
    app.push("checkHomework")
    assert app.find("codeWarning").isVisible()
    assert "will be run" in app.text("codeWarning")
    texts = " ".join(label.text() for label in app.find("homework").findChildren(QLabel))
    assert "sandbox" not in texts.lower()
    assert app.canvas.width() > app.window.width() / 2
    assert children == []


def test_none_of_it_is_imported_at_the_start():
    program = (
        "import sys, logreg_gui.app, logreg_gui.ui.window\n"
        "print([name for name in sys.modules if {'homework'} & set(name.split('.')[1:3])])"
    )
    result = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert result.stdout == "[]\n"


def test_opening_dropping_and_pasting_code_never_run_it(start, homework, children):
    app = start(str(homework))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(homework))])

    def drop():
        details = Qt.DropAction.CopyAction, data, LEFT, NO_KEYS
        QApplication.sendEvent(app.window, QDragEnterEvent(QPointF(600, 300), *details))
        QApplication.sendEvent(app.window, QDropEvent(QPointF(600, 300), *details))

    def paste():
        (copied := QMimeData()).setUrls(data.urls())
        QApplication.clipboard().setMimeData(copied)
        app.push("paste")
        QApplication.clipboard().clear()

    assert "choose Homework ▸ Check my code" in app.moment.notice.text
    assert not app.window.findChildren(QWidget, "homework")
    app.push("checkCode")  # not even while the panel invites a choice
    for way in (lambda: app.pick_file("open", homework), drop, paste):
        app.click(0, 0)
        app.settle()
        assert app.moment.notice is None
        way()
        app.settle()
        assert "“ex2.py” is code, and opening it does not run it" in app.moment.notice.text
    assert children == []


def test_a_mistake_is_named_shown_and_explained(start, homework):
    app = start()
    experiment = app.moment.experiment
    check(app, homework)
    assert app.text("codeSummary") == "ex2.py: 4 of 5 functions right"
    assert next(iter(statuses(app).items())) == ("gradient", "wrong")
    assert "not divided by m" in lines(app)["gradient"]["resultMessage"].text()
    assert "on the other side from ours" in app.text("trialSentence")
    assert [curve.title for curve in app.find("trialPlot").curves] == ["our J", "your J"]
    assert drawn_in(app, app.canvas.theme.highlight) > 500
    assert (app.moment.experiment, app.moment.undo_label) == (experiment, None)

    link = lines(app)["gradient"]["resultScene"]
    promised = link.accessibleName()
    follow(link)
    app.wait_until(lambda: app.moment.viewing.lesson)
    app.settle()
    assert f"“{app.moment.viewing.lesson.scene.title}”" in promised
    assert app.moment.viewing.lesson.index > 0
    assert not app.find("homework").isVisible()
    assert app.canvas.layers.rivals is None
    app.push("leaveLesson")
    app.settle()
    assert lines(app)["gradient"]["resultMessage"].isVisible()
    assert app.canvas.layers.rivals.dataset is experiment.dataset
    app.push("closeHomework")
    app.settle()
    assert drawn_in(app, app.canvas.theme.highlight) == 0


def test_another_wrong_function_can_be_the_one_that_trains(start, homework):
    code = LOOPS.replace("dj_dw / m, dj_db / m", "dj_dw, dj_db").replace(
        "lambda_ / len(y)", "lambda_"
    )
    homework.write_text(code, "utf-8")
    app = start("--max-iterations", "20")
    check(app, homework)
    assert "Yours has no penalty" in app.text("trialSentence")
    follow(lines(app)["compute_gradient_reg"]["resultTrain"])
    app.settle()
    assert "Yours has no penalty" not in app.text("trialSentence")
    assert app.canvas.layers.rivals
    assert "resultTrain" in lines(app)["compute_gradient"]


def test_right_code_lies_on_ours_through_edits_and_under_any_optimizer(start, homework):
    homework.write_text(PORT, "utf-8")
    app = start("--lambda", "3", "--optimizer", "gd")
    check(app, homework)
    app.click(1, 1)
    report = app.settle()
    rivals = app.canvas.layers.rivals
    assert rivals.dataset is app.dataset
    assert not rivals.is_apart
    np.testing.assert_allclose(rivals.theirs.theta, report["fits"][0]["theta"], atol=5e-3)

    app.push("rewind")
    app.push("step")
    app.wait_until(lambda: app.moment.step == 1)
    rivals = app.canvas.layers.rivals
    np.testing.assert_allclose(rivals.theirs.thetas_at(rivals.step), app.moment.fit.thetas_at(1))

    app.push("toEnd")
    app.push("scale")
    app.choose("optimizer", "newton")
    app.settle()
    rivals, (ours, theirs) = app.canvas.layers.rivals, app.find("trialPlot").curves
    np.testing.assert_allclose(rivals.theirs.theta, rivals.ours.theta)
    np.testing.assert_allclose(theirs.y, ours.y)
    assert app.text("trialSentence").startswith("Yours and ours coincide.")

    app.push("guess")
    app.settle()
    assert app.canvas.layers.rivals is None
    app.push("guess")
    app.push("new")
    app.settle()
    assert app.text("trialSentence") == "Your code needs points of two classes to train on."
    assert not app.find("trialPlot").isVisible()


def test_saving_checks_again_until_the_check_is_closed(start, homework):
    homework.write_text(SIGMOID, "utf-8")
    app = start()
    check(app, homework)
    wrong = SIGMOID.replace("-z", "z")
    for text, by_renaming in ((wrong, False), (SIGMOID, True), (wrong, True), (SIGMOID, False)):
        save(app, homework, text, by_renaming)
        assert statuses(app) == {"sigmoid": "wrong" if text is wrong else "right"}
    assert watched(app)
    app.push("closeHomework")
    app.settle()
    assert watched(app) == []
    assert app.find("tabs").isVisible()
    app.push("checkCode")
    assert statuses(app) == {}


def test_a_file_that_comes_into_a_checked_folder_is_not_run(start, homework):
    homework.write_text(SIGMOID, "utf-8")
    app = start()
    check(app, homework.parent)
    homework.with_name("download.py").write_text(PORT, "utf-8")
    save(app, homework, SIGMOID.replace("-z", "z"))
    assert statuses(app) == {"sigmoid": "wrong"}


def test_nothing_of_it_is_saved_or_restored(start, homework, tmp_path, children):
    def saved(name):
        app.pick_file("saveAs", tmp_path / name)
        return (tmp_path / name).read_bytes()

    app = start()
    app.push("toEnd")
    app.click(0, 0)
    before = saved("before.logreg")
    check(app, homework)
    assert app.canvas.layers.rivals
    assert saved("during.logreg") == before
    app.window.close()
    children.clear()
    for argv in ((), (str(tmp_path / "during.logreg"),)):
        again = start(*argv)
        assert len(again.dataset) == len(app.dataset)
        assert not again.window.findChildren(QWidget, "homework")
    assert children == []


def test_a_saved_file_or_a_lesson_cannot_ask_for_it(start, homework, tmp_path, children):
    app = start()
    app.push("addScene")
    app.pick_file("saveAs", path := tmp_path / "lesson.logreg")
    document = json.loads(path.read_text("utf-8"))
    (scene,) = document["lesson"]["scenes"]
    views = {"view": "homework", "hero": "codeCheck"}
    for asks, opens in (
        ({"note": f"[Go]({homework.as_uri()})", "display": scene["display"] | views}, True),
        ({"controls": ["checkCode"]}, False),
        ({"check": str(homework)}, False),
    ):
        document["lesson"]["scenes"] = [scene | asks]
        document["display"] |= views
        path.write_text(json.dumps(document), "utf-8")
        opened = start(str(path))
        assert bool(opened.moment.viewing.lesson) == opens
        assert not opened.window.findChildren(QWidget, "homework")
        opened.window.close()
    assert children == []


def test_the_students_text_stays_text(start, homework):
    homework.write_text('def sigmoid(z):\n    raise ValueError("<b>no</b> &amp;")\n', "utf-8")
    app = start()
    check(app, homework)
    message = lines(app)["sigmoid"]["resultMessage"]
    assert message.textFormat() == Qt.TextFormat.PlainText
    assert 'ex2.py, line 2: raise ValueError("<b>no</b> &amp;")' in message.text()


def test_without_octave_it_offers_the_check_of_numbers(start, tmp_path, monkeypatch):
    monkeypatch.setattr(checking, "find_octave", lambda: None)
    (path := tmp_path / "sigmoid.m").write_text(OCTAVE.split("\n\n")[0], "utf-8")
    app = start()
    check(app, path)
    assert app.text("codeNote").startswith("Octave is needed")
    follow(app.find("offerNumbers"))
    assert app.find("homework").numbers.isVisible()


@pytest.mark.parametrize("closes", ["check", "window"])
def test_closing_leaves_no_process(start, homework, children, qtbot, closes):
    homework.write_text(SIGMOID, "utf-8")
    app = start()
    check(app, homework)
    children.clear()
    homework.write_text(ENDLESS, "utf-8")
    qtbot.waitUntil(lambda: bool(children), timeout=30_000)
    assert app.text("codeSummary") == "Running ex2.py…"
    if closes == "window":
        app.window.close()
    else:
        app.push("closeHomework")
        qtbot.waitUntil(lambda: children[0].returncode is not None, timeout=30_000)
    assert [child.returncode is not None for child in children] == [True]
    assert watched(app) == []
