"""Features that lie several steps deep, where single gestures would seldom get."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from logreg_gui.translation import language
from logreg_gui.ui.switcher import LanguageSwitcher
from tests.gui.driver import LEFT, NO_KEYS
from tests.gui.random_gestures import CONTROLS, let_go, operate


def _meddle_in(user, name, times):
    for _ in range(times):
        for part in user.named(name):
            for control in user.pick(*CONTROLS, within=part):
                operate(user, control)
                user.look_up()


def _take_any(user, prefix):
    for action in user.pick(QAction, prefix=prefix):
        operate(user, action)
        user.look_up()


def _open(user, path):
    user.calm_down()
    user.use("open", file=path)
    user.calm_down()


def _begin_with(user, action):
    user.use(action)
    user.calm_down()


def ask_for_a_sample(user):
    user.app.find("generatedData").setChecked(True)
    user.use("sampleSize", text=str(user.random.choice([4, 30, 300, 6000, 31_000])))


def page_through_a_lesson(user):
    """With its questions, derivations and explanations."""
    _take_any(user, "lesson-")
    user.calm_down()
    user.use(*["nextScene"] * user.random.randint(1, 12), "showSolution")


def present_with_the_pen(user):
    user.use("present", "pen", "ink", "ink", "nextScene", "showEquation")
    for _ in range(3):
        _take_any(user, "")
    _take_any(user, user.random.choice(["sideBySide", "explain", "wipeInk", "guess"]))


def make_a_deck(user):
    user.calm_down()
    if not user.named("overviewPage"):
        user.use("overview")
    for _ in range(2):
        user.use("lessonList")
        user.app.settle()
        for grid in user.named("sceneGrid"):
            box = grid.box_rect(user.random.randrange(2))
            QTest.mouseClick(grid.viewport(), LEFT, NO_KEYS, box.center())
    user.use("makeDeck")
    _meddle_in(user, "lessonEditor", 3)


def set_an_exercise(user):
    _begin_with(user, "example-circles")
    _begin_with(user, "addScene")
    user.use("taskScene", "degree", "recordSolution")
    _take_any(user, "mayChange-")
    _meddle_in(user, "lessonEditor", 4)
    user.use(user.random.choice(["taskScene", "questionScene"]))
    _meddle_in(user, "lessonEditor", 6)
    user.use("handOut", file=user.files.new(".logreg"))


def do_a_handout(user):
    _open(user, user.files.handout)
    user.use("studentName")
    for _ in range(3):
        _meddle_in(user, user.random.choice(["noteBar", "handoutBar"]), 2)
        user.use("nextScene")


def mark_hand_ins(user):
    _open(user, user.files.lesson)
    user.use("markHandIns", file=user.files.hand_ins)
    user.app.settle()
    user.use("marksTable", "marksTable", "showSolution", "marksTable")
    _meddle_in(user, "marks", 3)


def check_numbers(user):
    user.calm_down()
    user.use("checkNumbers", "yourNumbers")
    _meddle_in(user, "numbersCheck", 6)


def check_code(user):
    _begin_with(user, "example-blobs")
    user.use("checkCode")
    user.use("chooseCode", file=user.files.code)
    user.app.settle()
    _meddle_in(user, "codeCheck", 2)


def open_many_inputs(user):
    _open(user, user.files.table)
    _begin_with(user, "previewOpen")
    _meddle_in(user, "forestView", 2)
    user.use("pinFit", "forestFigure")


def paint_a_digit(user):
    _begin_with(user, "example-digits")
    user.use("pad")
    _take_any(user, "pictures")
    _meddle_in(user, "picturesView", 4)
    user.use("example-moons")  # since any high degree of 64 inputs would take minutes


def try_softmax_and_l1(user):
    _begin_with(user, "example-iris")
    choices = [{"model": "softmax"}, {"penalty": "l1"}]
    user.app.window.session.change_settings("Choose", lam=1.0, **user.random.choice(choices))
    user.use("compareSoftmax")


def edit_the_table(user):
    user.calm_down()
    user.use("closeHomework", "leaveLesson")  # either may hide the tabs
    user.calm_down()
    user.app.show("data", settle=False)
    for _ in range(3):
        _meddle_in(user, "dataView", 1)
        _take_any(user, "data")


def animate(user):
    _begin_with(user, "example-blobs")
    _take_any(user, "animate-")


def publish(user):
    _open(user, user.random.choice([user.files.deck, user.files.handout]))
    _take_any(user, "publish")


def change_the_language(user):
    let_go(user)
    app, old = user.app, user.app.window
    switcher, is_untouched = old.findChild(LanguageSwitcher), old.workspace.is_untouched
    operate(user, old.findChild(QObject, "language-" + ("zh_CN" if language() == "en" else "en")))
    QApplication.processEvents()
    if switcher.window is not old:  # unless no font has Chinese letters
        app.window = switcher.window
        app.canvas = app.find("canvas")
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert QTest.qWaitForWindowActive(app.window)
        user.start = app.window.session.experiment if is_untouched else user.start


def close_and_come_back(user):
    let_go(user)
    left = user.app.window.session.experiment
    user.close()
    user.open()
    assert _essence(user.start) == _essence(left)


def _essence(experiment):
    dataset = experiment.dataset
    return dataset.X.tolist(), dataset.y.tolist(), dataset.classes, experiment.settings


ERRANDS = [
    *(ask_for_a_sample, page_through_a_lesson, present_with_the_pen, make_a_deck, set_an_exercise),
    *(do_a_handout, mark_hand_ins, check_numbers, check_code, open_many_inputs, paint_a_digit),
    *(try_softmax_and_l1, edit_the_table, animate, publish),
]
RESTARTS = [change_the_language, close_and_come_back]
