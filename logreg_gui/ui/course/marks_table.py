"""A row for each hand-in, and a narrow column for each exercise."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from logreg_gui.course.gradebook import numbered_title, points_text, remarks_on
from logreg_gui.course.marking import HandIn, Mark, Marking
from logreg_gui.translation import tr, tr_in
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.widgets.common import shortened, tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
FIRST_EXERCISE = 2  # after the name and the points


class MarksTable(QAbstractTableModel):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self._hand_ins: tuple[HandIn, ...] = ()
        self._titles: dict[int, str] = {}  # of the exercises, by scene

    def show(self, marking: Marking | None) -> None:
        self.beginResetModel()
        self._hand_ins = marking.hand_ins if marking else ()
        exercises = marking.lesson.exercises if marking else {}
        self._titles = {index: numbered_title(index, scene) for index, scene in exercises.items()}
        self.endResetModel()

    def hand_in_at(self, index: Index) -> HandIn:
        return self._hand_ins[index.row()]

    def scene_at(self, column: int) -> int:
        """The name and the points stand for the first."""
        return list(self._titles)[max(column - FIRST_EXERCISE, 0)]

    def account_of(self, index: Index) -> str:
        """A cell in words."""
        hand_in = self.hand_in_at(index)
        if (mark := self._mark_at(index)) is None:
            return "\n".join(filter(None, (hand_in.file, remarks_on(hand_in))))
        title = self._titles[self.scene_at(index.column())]
        return f"{title}\n{mark.reason}"

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self._hand_ins)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return FIRST_EXERCISE + len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if section < FIRST_EXERCISE:
            return (
                (tr("Name"), tr_in("earned", "Points"))[section]
                if role == Role.DisplayRole
                else None
            )
        scene = self.scene_at(section)
        texts: dict[int, str] = {
            Role.DisplayRole: str(scene + 1),
            Role.ToolTipRole: tooltip(self._titles[scene]),
        }
        return texts.get(role)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        match role:
            case Role.DisplayRole:
                return self._look(index)[0]
            case Role.ForegroundRole:
                return QColor(self._look(index)[1])
            case Role.ToolTipRole:
                return tooltip(shortened(self.account_of(index), 400))
            case Role.AccessibleDescriptionRole:
                return self.account_of(index)
            case Role.TextAlignmentRole if index.column():
                return Qt.AlignmentFlag.AlignCenter
        return None

    def _mark_at(self, index: Index) -> Mark | None:
        marks, place = self.hand_in_at(index).marks, index.column() - FIRST_EXERCISE
        return marks[place] if marks and place >= 0 else None

    def _look(self, index: Index) -> tuple[str, str]:
        """The text and its colour."""
        theme, hand_in = self.theme, self.hand_in_at(index)
        if index.column() == 0:
            colour = theme.caution[0] if hand_in.remarks else theme.ink
            return hand_in.name or hand_in.file, colour
        if hand_in.work is None:
            return (hand_in.remarks[0] if index.column() == 1 else ""), theme.caution[0]
        if (mark := self._mark_at(index)) is None:
            return points_text(hand_in.points), theme.ink
        if mark.needs_look:
            return "!", theme.caution[0]
        if mark.points is None:
            return ("…", theme.accent) if mark.is_answered else ("–", theme.muted)
        if mark.is_right:
            return "✓", theme.good[0]
        return ("✗", theme.bad[0]) if mark.is_answered else ("–", theme.muted)
