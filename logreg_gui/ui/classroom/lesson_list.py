"""The overview's list of lessons, each with how far a person has come in it."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from logreg_gui.translation import tr
from logreg_gui.ui.classroom.catalogue import Catalogue, Entry, Stored
from logreg_gui.ui.documents.recent import forget_lesson
from logreg_gui.ui.widgets.common import em, named, push_button, tooltip


class LessonList(QTreeWidget):
    shown = Signal(object)  # the Entry that has become the current one
    chosen = Signal()

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        named(self, "lessonList", tr("Lessons"))
        self._catalogue = catalogue
        self._entries: list[Entry] = []
        self.remove = push_button("forgetLesson", tr("Take it off the list"), self._remove)
        self.remove.setToolTip(tooltip(tr("Its file stays. Open that to list it again.")))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAllColumnsShowFocus(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.currentItemChanged.connect(self._show_current)
        self.itemDoubleClicked.connect(self.chosen)

    @property
    def entry(self) -> Entry:
        return self._entries[self.currentIndex().row()]

    def refill(self) -> None:
        """The open lesson is the current one, or else the one that was."""
        before = self.entry if self.currentItem() else None
        self.clear()
        own = sorted(self._catalogue.own(), key=lambda entry: entry.title.casefold())
        self._entries = [*self._catalogue.built_in, *own]
        self.setStyleSheet(f"QTreeView::item {{ padding: {em(0.25)}px; }}")
        for entry in self._entries:
            item = QTreeWidgetItem(self, [entry.label, entry.progress.summary])
            item.setToolTip(0, tooltip(str(_file_of(entry) or entry.label)))
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        ranks = [(self._catalogue.is_open(entry), entry == before) for entry in self._entries]
        self.setCurrentIndex(self.model().index(ranks.index(max(ranks)), 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit()
        elif event.key() == Qt.Key.Key_Right:
            self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def _show_current(self, item: QTreeWidgetItem | None) -> None:
        if item:
            entry = self.entry
            self.remove.setVisible(bool(_file_of(entry)) and not self._catalogue.is_open(entry))
            self.shown.emit(entry)

    def _remove(self) -> None:
        if path := _file_of(self.entry):
            forget_lesson(path)
        self.setFocus()
        self.refill()


def _file_of(entry: Entry) -> Path | None:
    return entry.path if isinstance(entry, Stored) and entry.origin else None
