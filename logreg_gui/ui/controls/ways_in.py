"""Three ways on from the first screen. Each goes for good once taken, here or from a menu."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QVBoxLayout, QWidget

from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.translation import tr
from logreg_gui.ui.process.places import preferences
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import em, scaled_font, small_button, stacked

LESSON, TABLE, HOMEWORK = "firstLesson", "ownTable", "checkHomework"


class WaysIn(QWidget):
    """They stand in the room that the controls leave, and never make them scroll."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._is_wanted = True
        self._card = QWidget(self)
        self._column = stacked(QVBoxLayout)
        self._card.setLayout(self._column)
        self._buttons: dict[str, QToolButton] = {}
        lesson = commands[f"lesson-{next(iter(lesson_files()))}"]
        tip = tr("A few minutes of guessing and revealing. The Lessons menu has the rest.")
        self._offer(LESSON, tr("Take the first lesson"), tip, lesson)
        tip = tr("Fit a CSV, Excel or other file. You can also drop it on the window.")
        self._offer(TABLE, tr("Open my own table"), tip, commands["open"])
        tip = tr("Find the mistake in your own code or numbers.")
        check = commands["checkCode"]
        self._offer(HOMEWORK, check.property("title"), tip, check)
        for name in ("checkCode", "checkNumbers"):
            commands[name].triggered.connect(partial(self._withdraw, HOMEWORK))

    def show_moment(self, moment: Moment) -> None:
        viewing = moment.viewing
        if viewing.lesson:
            self._withdraw(LESSON)
        elif moment.dataset.source.columns:
            self._withdraw(TABLE)
        if (is_wanted := not (viewing.lesson or viewing.presenting)) != self._is_wanted:
            self._is_wanted = is_wanted
            self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _offer(self, name: str, text: str, tip: str, action: QAction) -> None:
        button = small_button(name, text, tip, "way")
        button.setFont(scaled_font(1))
        button.setCursor(Qt.CursorShape.PointingHandCursor)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        button.clicked.connect(action.trigger)
        self._column.addWidget(button)
        if preferences().contains(f"taken/{name}"):
            button.hide()
        else:
            self._buttons[name] = button

    def _withdraw(self, name: str) -> None:
        if button := self._buttons.pop(name, None):
            preferences().setValue(f"taken/{name}", True)
            button.clearFocus()  # or Qt would pass it to a field, which would swallow the keys
            button.hide()
            self._place()

    def _place(self) -> None:
        """They grow flatter before they give up their place."""
        room, count = self.height() - em(0.4), len(self._buttons)
        height = min(room, count * em(1.9))
        self._card.setGeometry(0, room - height, self.width(), height)
        self._card.setVisible(self._is_wanted and height >= count * em(1.35))
