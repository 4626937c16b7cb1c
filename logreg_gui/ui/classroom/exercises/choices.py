"""The choices of a question, as radio buttons whose words wrap and may hold formulas."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from logreg_gui.experiment.documents.questions import LETTERS, MOST_CHOICES
from logreg_gui.ui.classroom.exercises.fields import tick_only
from logreg_gui.ui.classroom.note import append, typesetting
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import pen
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import em, named, px

INDENT, GAP = 1.3, 0.9  # of the words, and between columns, in lines of type
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1}


class ChoiceButton(QRadioButton):
    def __init__(self, choices: "Choices") -> None:
        super().__init__(choices)
        self._choices = choices
        self.words = QTextDocument(self)
        self.words.setDocumentMargin(0)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def hitButton(self, spot: QPoint) -> bool:
        return self.rect().contains(spot)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, side = self._choices.theme, em(0.8)
        line = self.words.firstBlock().layout().lineAt(0)  # which a formula may make taller
        baseline = round(line.ascent()) if line.isValid() else em(0.8)
        circle = QRect(em(0.15), baseline - em(0.58), side, side)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.isChecked():
                painter.fillRect(self.rect(), theme.selected)
            # The focus shows on all circles alike, since on one it would pass for the choice.
            has_focus = any(each.hasFocus() for each in self.group().buttons())
            colour = theme.accent if has_focus or self.isChecked() else theme.muted
            painter.setPen(pen(colour, px(2 if has_focus else 1.3)))
            painter.drawEllipse(circle)
            if self.isChecked():
                painter.setBrush(painter.pen().brush())
                painter.drawEllipse(circle.toRectF().center(), side / 4, side / 4)
            painter.translate(em(INDENT), em(0.1))
            self.words.drawContents(painter)

    def event(self, event: QEvent) -> bool:
        """A letter picks its choice, and no plain key reaches the window's shortcuts."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            is_typed = event.text() and event.text().isprintable()
            if (is_typed or event.key() in _STEPS) and not event.modifiers() & _COMMAND_KEYS:
                event.accept()
                return True
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._choices.update()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter = event.text().upper()
        if step := _STEPS.get(Qt.Key(event.key())):
            self._choices.pick(self.group().id(self) + step * self.isChecked())
        elif len(letter) == 1 and letter in LETTERS:
            self._choices.pick(LETTERS.index(letter))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choices.entered.emit()
        else:
            super().keyPressEvent(event)


class Choices(QWidget):
    """In as many columns as there is room for."""

    picked = Signal(int)
    entered = Signal()
    arranged = Signal()

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self._texts: Sequence[str] = ()
        self._right: int | None = None
        self._shown: object = None
        self._query = session.enlist(Query(self, wait=0))
        self._query.updated.connect(self._typeset)
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(self.picked)
        self._buttons = [ChoiceButton(self) for _ in range(MOST_CHOICES)]
        for number, button in enumerate(self._buttons):
            self._group.addButton(named(button, f"choice-{number + 1}"), number)

    def show_choices(self, texts: Sequence[str], picked: int | None, right: int | None) -> None:
        """The `right` one is marked, if it is given."""
        self._texts, self._right = texts, right
        tick_only(self._group, picked)
        self.setFocusProxy(self._buttons[picked or 0])
        every = "\n".join(texts), self.theme.ink
        self._query.ask(every, partial(typesetting, *every))
        self._typeset()

    def pick(self, number: int) -> None:
        if 0 <= number < len(self._texts):
            self._buttons[number].setFocus()
            self._buttons[number].click()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._typeset()

    def _typeset(self) -> None:
        pictures, ratio = self._query.result or {}, self.devicePixelRatioF()
        shown = self._texts, self._right, pictures, self.width(), self.font(), self.theme, ratio
        if shown == self._shown:
            return
        self._shown = shown
        for number, button in enumerate(self._buttons):
            button.setVisible(number < len(self._texts))
        for number, (button, text) in enumerate(zip(self._buttons, self._texts, strict=False)):
            is_right = number == self._right
            words = f"{LETTERS[number]}. {text}" + "  ✓" * is_right
            colour = self.theme.good[0] if is_right else self.theme.ink
            button.words.clear()
            button.words.setTextWidth(-1)
            append(button.words, words, pictures, self.font(), colour, ratio)
            button.setAccessibleName(words)
            button.update()
        self._arrange(self._buttons[: len(self._texts)])

    def _arrange(self, buttons: Sequence[ChoiceButton]) -> None:
        if not buttons:
            return
        widest = math.ceil(max(each.words.idealWidth() for each in buttons)) + em(INDENT + GAP)
        rows = math.ceil(len(buttons) / max(self.width() // widest, 1))
        columns, width, top = math.ceil(len(buttons) / rows), min(widest, self.width()), 0
        for first in range(0, len(buttons), columns):
            row = buttons[first : first + columns]
            for button in row:
                button.words.setTextWidth(width - em(INDENT))
            height = math.ceil(max(each.words.size().height() for each in row)) + em(0.3)
            for column, button in enumerate(row):
                button.setGeometry(QRect(QPoint(column * width, top), QSize(width, height)))
            top += height
        self.setFixedHeight(top)
        self.arranged.emit()
