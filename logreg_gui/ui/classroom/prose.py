"""Text with formulas, to be read: a recap, a speaker note or an answer."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QFrame, QTextEdit

from logreg_gui.ui.classroom.note import append, typesetting
from logreg_gui.ui.jobs.query import Query
from logreg_gui.ui.look.notation import note_in_w_and_b
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import named


class Prose(QTextEdit):
    filled = Signal()

    def __init__(self, session: Session, name: str, title: str) -> None:
        super().__init__(readOnly=True)
        named(self, name, title)
        self._session = session
        self._text = self._ink = ""
        self._query = session.enlist(Query(self, wait=0))
        self._query.updated.connect(self._fill)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.document().setDocumentMargin(0)

    def show_text(self, text: str, ink: str) -> None:
        text = note_in_w_and_b(text) if self._session.viewing.w_and_b else text
        if text != self._text:
            self.clear()
        self._text, self._ink = text, ink
        self.setAccessibleDescription(text)
        self._query.ask((text, ink), partial(typesetting, text, ink))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fill()

    def _fill(self) -> None:
        if self._query.busy:
            return
        document, pictures = self.document(), self._query.result or {}
        document.clear()
        for line in self._text.splitlines():
            append(document, line, pictures, self.font(), self._ink, self.devicePixelRatioF())
        self.filled.emit()
