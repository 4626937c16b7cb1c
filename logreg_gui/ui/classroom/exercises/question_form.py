"""The editor's fields for a question."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QRadioButton, QVBoxLayout, QWidget

from logreg_gui.experiment.documents.questions import (
    CHOICE,
    KINDS,
    LONGEST_CHOICE,
    MOST_CHOICES,
    NUMBER,
)
from logreg_gui.translation import tr
from logreg_gui.ui.classroom.exercises.fields import line_field, remark, say, show_text, tick_only
from logreg_gui.ui.classroom.exercises.typed import TypedQuestion, refusal
from logreg_gui.ui.widgets.choice import Choice
from logreg_gui.ui.widgets.common import named, plain_label, stacked


class QuestionForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.typed = TypedQuestion()
        kinds, title = {key: tr(text) for key, text in KINDS.items()}, tr("Students give")
        self._kind = Choice("questionKind", title, "", kinds, lambda _: self._edit())
        self._number = line_field("rightNumber", tr("The right number"), self._edit)
        self._tolerance = line_field("tolerance", tr("Tolerance"), self._edit)
        self._tolerance.setPlaceholderText(tr("tolerance"))
        self._numbers = QWidget()
        parts = plain_label(tr("Right answer")), self._number, plain_label("±"), self._tolerance
        self._numbers.setLayout(stacked(QHBoxLayout, *parts))
        row = stacked(QHBoxLayout, plain_label(title), self._kind, grows=self._kind)
        column = stacked(QVBoxLayout, row, self._numbers)
        self.setLayout(column)
        self._right = QButtonGroup(self)
        self._right.idClicked.connect(lambda: self._edit())
        self._lines = []
        for row_number in range(MOST_CHOICES):
            number = row_number + 1
            tip = tr("This is the right choice.")
            button = named(QRadioButton(), f"rightChoice-{number}", tip, tip)
            self._right.addButton(button, row_number)
            line = line_field(f"editChoice-{number}", tr("A choice"), self._edit)
            line.setMaxLength(LONGEST_CHOICE)
            line.setPlaceholderText(tr("Another choice"))
            self._lines.append(line)
            column.addLayout(stacked(QHBoxLayout, button, line, grows=line))
        self._refusal = remark("questionRefusal")
        column.addWidget(self._refusal)

    def show_typed(self, typed: TypedQuestion) -> None:
        self.typed = typed
        self._kind.show_key(typed.kind)
        self._numbers.setHidden(typed.kind != NUMBER)
        show_text(self._number, typed.number)
        show_text(self._tolerance, typed.tolerance)
        tick_only(self._right, typed.right)
        used = [row for row, text in enumerate(typed.choices) if text]
        for row, line in enumerate(self._lines):
            show_text(line, typed.choices[row] if row < len(typed.choices) else "")
            is_needed = row <= max(used, default=0) + 1 or line.hasFocus()  # one is always free
            for part in (self._right.button(row), line):
                part.setHidden(typed.kind != CHOICE or not is_needed)
        if typed.kind == CHOICE and typed.right is None and not refusal(typed.read):
            say(self._refusal, tr("Click the circle beside the right choice."), "quiet")
        else:
            say(self._refusal, refusal(typed.read))

    def _edit(self) -> None:
        numbers = self._number.text(), self._tolerance.text()
        choices, right = tuple(line.text() for line in self._lines), self._right.checkedId()
        kind = self._kind.currentData()
        self.show_typed(TypedQuestion(kind, *numbers, choices, None if right < 0 else right))
        self.edited.emit()
