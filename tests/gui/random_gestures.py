"""Single things that the random user does to whatever is on the screen."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTabWidget,
)

from logreg_gui.ui.three_d.cover import Cover
from tests.gui.driver import LEFT, NO_KEYS, RIGHT

# These end or replace the window, or ask for minutes of training. Most have a step of their own.
LEFT_ALONE = (*("quit", "qt_", "paste", "morePoints", "maxIterations", "sampleSize", "language-"),)
CONTROLS = QAbstractButton, QLineEdit, QComboBox, QAbstractScrollArea, QTabWidget
TEXTS = ("0", "1", "2", "3", "7", "12", "0,3", "0.001", "25", "90", "-1", "1e9", "1e-300", "", "x")
PROSE = ("Why?", "$h(x)$", "$$\\frac{1}{m}$$", "$\\frac{$", "<b>", "[1, -2, 3]", "ones", "0.69", "")
BUTTONS = LEFT, LEFT, LEFT, RIGHT, Qt.MouseButton.MiddleButton


def spot(user, widget):
    across, down = (user.random.randint(0, 20) / 20 for _ in range(2))
    return QPoint(round(across * (widget.width() - 1)), round(down * (widget.height() - 1)))


def let_go(user):
    if user.held:
        (widget, pixel), user.held = user.held, None
        QTest.mouseRelease(widget, LEFT, NO_KEYS, pixel)


def operate(user, control, text=None):
    """In the way that suits its kind."""
    random = user.random
    user.note(control.objectName())
    if not isinstance(control, QAction | QComboBox):  # which keys reach in the middle of a drag
        let_go(user)
    match control:
        case QAction():
            control.trigger()
        case QAbstractButton():
            if not (hasattr(control, "menu") and control.menu()):  # which would block
                QTest.mouseClick(control, LEFT, NO_KEYS, QPoint(8, control.height() // 2))
        case QLineEdit() | QPlainTextEdit():
            texts = TEXTS if isinstance(control, QLineEdit) else PROSE
            _enter(control, random.choice(texts) if text is None else text)
        case QComboBox():
            key = random.choice([Qt.Key.Key_Down, Qt.Key.Key_Up])
            for _ in range(random.randint(1, 3)):
                QTest.keyClick(control, key)
        case QTabWidget():
            bar = control.tabBar()
            QTest.mouseClick(
                bar, LEFT, NO_KEYS, bar.tabRect(random.randrange(bar.count())).center()
            )
        case QAbstractItemView() if random.random() < 0.7:
            _click_a_cell(user, control)
        case _:
            widget = control.viewport() if isinstance(control, QAbstractScrollArea) else control
            user.app.sweep(widget, spot(user, widget), spot(user, widget), random.choice(BUTTONS))


def _enter(field, text):
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def _click_a_cell(user, view):
    pixels = [spot(user, view.viewport()) for _ in range(30)]
    pixel = next((each for each in pixels if view.indexAt(each).isValid()), pixels[0])
    QTest.mouseClick(view.viewport(), LEFT, NO_KEYS, pixel)


def _using(name, *kinds, prefixes=("",)):
    def gesture(user):
        for control in user.pick(*kinds, prefix=user.random.choice(prefixes)):
            operate(user, control)

    gesture.__name__ = name
    return gesture


def click(user):
    let_go(user)
    viewport = user.app.canvas.viewport()
    QTest.mouseClick(viewport, user.random.choice(BUTTONS), NO_KEYS, spot(user, viewport))


def tilt_and_turn(user):
    user.use(user.random.choice(["threeD", "lift"]))
    for cover in filter(Cover.isVisible, user.app.window.findChildren(Cover)):
        operate(user, cover)
        QTest.mouseClick(cover, user.random.choice(BUTTONS), NO_KEYS, spot(user, cover))


def drag_and_hold_on(user):
    let_go(user)
    for widget in user.random.choice([[user.app.canvas.viewport()], user.pick(QSlider)]):
        QTest.mousePress(widget, LEFT, NO_KEYS, spot(user, widget))
        QTest.mouseMove(widget, end := spot(user, widget))
        user.held = widget, end


def turn_the_wheel(user):
    viewport, notches = user.app.canvas.viewport(), user.random.choice([-40, -3, -1, 1, 3, 40])
    pixel, turn = QPointF(spot(user, viewport)), QPoint(0, 120 * notches)
    still = Qt.MouseButton.NoButton, NO_KEYS, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(viewport, QWheelEvent(pixel, pixel, QPoint(), turn, *still))


def open_a_tab(user):
    let_go(user)
    user.app.show(user.random.choice(user.app.views).name, settle=False)


def press_a_key(user):
    window = user.app.window
    keys = ["Left", "Down", "Return", "Delete", "Space", "Tab", "Esc", "5"]
    if not (window.focusWidget() or window).objectName().startswith(LEFT_ALONE):
        user.note(key := user.random.choice(keys))
        user.app.press(key)


def resize(user):
    user.app.window.resize(*user.random.choice([(1024, 700), (1366, 768), (1920, 1080)]))


USUAL = "undo", "redo", "example-", "lesson-", "nextScene", "new", "export", "explain", "compare"
GESTURES = [
    *(click, tilt_and_turn, drag_and_hold_on, turn_the_wheel, open_a_tab, press_a_key, resize),
    _using("drag_on_a_plot_or_table", QAbstractScrollArea),
    _using("type_a_setting", QLineEdit),
    _using("choose", QComboBox, QTabWidget),
    _using("push_a_button", QAbstractButton),
    _using("take_a_usual_action", QAction, prefixes=USUAL),
    *[_using("take_any_action", QAction)] * 3,
]
