"""The exercises by how many of the class got their points, the hardest first."""

from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QSizePolicy, QVBoxLayout, QWidget

from logreg_gui.course.gradebook import numbered_title
from logreg_gui.course.marking import Marking
from logreg_gui.translation import tr
from logreg_gui.ui.widgets.common import em, named, plain_label, stacked


def hardest(marking: Marking) -> QWidget:
    column = stacked(QVBoxLayout)
    column.setContentsMargins(em(0.3), em(0.5), em(0.3), 0)
    for index, (right, marked) in marking.successes().items():
        title = numbered_title(index, marking.lesson.scenes[index])
        label = plain_label(title, name="hardTitle")
        label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        share = tr("{right:,} of {marked:,} right", right=right, marked=marked)
        bar = named(QProgressBar(maximum=max(marked, 1), textVisible=False), "hardShare", title)
        bar.setValue(right)
        bar.setFixedHeight(em(0.45))
        count = plain_label(share, "quiet", "hardCount")
        column.addLayout(stacked(QHBoxLayout, label, count, grows=label))
        column.addWidget(bar)
        column.addSpacing(em(0.3))
    column.addStretch()
    page = QWidget()
    page.setLayout(column)
    return page
