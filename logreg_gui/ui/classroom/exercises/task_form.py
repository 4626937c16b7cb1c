"""The editor's fields for a task."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QVBoxLayout, QWidget

from logreg_gui.experiment.documents.goals import MEASURES
from logreg_gui.experiment.documents.lesson import LONGEST_NOTE
from logreg_gui.experiment.documents.tasks import CHANGES
from logreg_gui.experiment.text.names import all_of
from logreg_gui.experiment.text.numbers import percent
from logreg_gui.translation import tr
from logreg_gui.ui.classroom.author import LessonAuthor
from logreg_gui.ui.classroom.exercises.fields import line_field, remark, say, show_text
from logreg_gui.ui.classroom.exercises.typed import (
    AT_LEAST,
    AT_MOST,
    TypedGoal,
    TypedTask,
    refusal,
)
from logreg_gui.ui.widgets.choice import Choice
from logreg_gui.ui.widgets.common import (
    check_box,
    em,
    heading,
    named,
    plain_label,
    run_button,
    shortened,
    show_checked,
    stacked,
)


class GoalRow(QWidget):
    def __init__(self, number: int, put: Callable[[TypedGoal | None], None]) -> None:
        """`put` is handed the goal as it is changed, or None to remove it."""
        super().__init__()
        self._put = put
        titles = {name: tr(measure.title) for name, measure in MEASURES.items()}
        sides = {AT_LEAST: tr("at least"), AT_MOST: tr("at most")}
        self._measure = Choice(f"goalMeasure-{number}", tr("Goal"), "", titles, self._choose)
        self._side = Choice(
            f"goalSide-{number}", tr("At least or at most"), "", sides, lambda _: self._edit()
        )
        self._side.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.bound = line_field(f"goalBound-{number}", tr("The goal's number"), self._edit, 5)
        remove = run_button(f"removeGoal-{number}", "×", tr("Remove this goal."), lambda: put(None))
        self._refusal = remark(f"goalRefusal-{number}")
        row = stacked(QHBoxLayout, self._side, self.bound, remove)
        row.insertStretch(2)
        self.setLayout(stacked(QVBoxLayout, self._measure, row, self._refusal))

    def show_goal(self, goal: TypedGoal) -> None:
        self._measure.show_key(goal.measure)
        self._side.show_key(goal.side)
        show_text(self.bound, goal.bound)
        self.bound.setPlaceholderText(percent(0.9, 2) if MEASURES[goal.measure].is_share else "")
        say(self._refusal, refusal(goal.read))

    def _choose(self, measure: str) -> None:
        self._side.show_key(AT_LEAST if MEASURES[measure].is_share else AT_MOST)
        self._edit()

    def _edit(self) -> None:
        measure, side = self._measure.currentData(), self._side.currentData()
        self._put(TypedGoal(measure, side, self.bound.text()))


class TaskForm(QWidget):
    edited = Signal()

    def __init__(self, author: LessonAuthor) -> None:
        super().__init__()
        self._author = author
        self.typed = TypedTask((), ())
        self._rows: list[GoalRow] = []
        self._goals = stacked(QVBoxLayout)
        self._no_change, self._no_goal = remark("changeRefusal"), remark("goalsRefusal")
        self._unsolved = remark("solutionRefusal")
        self._converged = check_box(
            "mustConverge", tr("Training must converge"), "", lambda on: self._edit(converged=on)
        )
        add = run_button("addGoal", tr("Add a goal"), tr("All goals must be met."), self._add_goal)
        self._done = line_field("editDone", tr("What to say once it is done"), self._write_done)
        self._done.setMaxLength(LONGEST_NOTE)
        self._done.setPlaceholderText(tr("What to say once it is done"))
        record = run_button(
            "recordSolution",
            tr("Record as the solution"),
            tr("Do the task in the window first. The window then goes back to the start."),
            self._record,
        )
        self._show_solution = run_button(
            "seeSolution", tr("Show it"), tr("Put the solution in the window."), self._try
        )
        self.setLayout(
            stacked(
                QVBoxLayout,
                *(self._make_change(), self._no_change, heading(tr("GOALS")), self._goals),
                stacked(QHBoxLayout, self._converged, add, grows=self._converged),
                *(self._no_goal, self._done),
                stacked(QHBoxLayout, record, self._show_solution, grows=record),
                self._unsolved,
            )
        )
        for button in (record, self._change):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for button in (add, record, self._show_solution, self._change):
            button.setFont(self.font())

    def show_typed(self, typed: TypedTask) -> None:
        self.typed = typed
        allowed = all_of([tr(CHANGES[name][0]) for name in typed.change]) if typed.change else ""
        self._change.setText(shortened(allowed, 36) + " ▾")
        for name, entry in self._entries.items():
            entry.setChecked(name in typed.change)
        for number in range(len(self._rows), len(typed.goals)):
            self._rows.append(GoalRow(number + 1, partial(self._put_goal, number)))
            self._goals.addWidget(self._rows[-1])
            self._mend_tab_order()
        for number, row in enumerate(self._rows):
            row.setHidden(number >= len(typed.goals))
        for row, goal in zip(self._rows, typed.goals, strict=False):
            row.show_goal(goal)
        show_checked(self._converged, typed.converged)
        show_text(self._done, typed.done)
        say(self._no_change, refusal(typed.read_change))
        say(self._no_goal, "" if typed.goals else refusal(typed.read_goals))
        say(self._unsolved, "")
        self._show_solution.setVisible(typed.solution is not None)

    def _make_change(self) -> QWidget:
        self._menu = named(QMenu(self), "mayChangeMenu", tr("May change"))
        self._entries = {}
        for name, (noun, _) in CHANGES.items():
            entry = self._entries[name] = named(self._menu.addAction(tr(noun)), f"mayChange-{name}")
            entry.setCheckable(True)
            entry.triggered.connect(self._choose_change)
        tip = tr("A student who changes anything else has not done the task.")
        self._change = run_button("mayChange", tr("May change"), tip, self._open_menu)
        self._change.setMinimumWidth(em(8))
        row = QWidget()
        label = plain_label(tr("May change"))
        row.setLayout(stacked(QHBoxLayout, label, self._change, grows=self._change))
        return row

    def _mend_tab_order(self) -> None:
        """Qt puts a new row last."""
        goals = (part for row in self._rows for part in row.findChildren(QWidget))
        parts = [self._change, *(part for part in goals if part.parent() in self._rows)]
        parts = [part for part in parts if part.focusPolicy().value]
        for before, after in pairwise(parts):
            self.setTabOrder(before, after)

    def _open_menu(self) -> None:
        self._menu.popup(self._change.mapToGlobal(self._change.rect().bottomLeft()))

    def _choose_change(self) -> None:
        self._edit(change=tuple(name for name, each in self._entries.items() if each.isChecked()))

    def _write_done(self) -> None:
        self._edit(done=self._done.text())

    def _add_goal(self) -> None:
        self._put_goal(len(self.typed.goals), TypedGoal("cost", AT_MOST))
        self._rows[len(self.typed.goals) - 1].bound.setFocus()

    def _put_goal(self, number: int, goal: TypedGoal | None) -> None:
        goals = list(self.typed.goals)
        goals[number : number + 1] = [goal] if goal else []
        self._edit(goals=tuple(goals))

    def _record(self) -> None:
        if solution := self._author.take_solution():
            self._edit(solution=solution)
        else:
            say(self._unsolved, tr("The window still shows the start. Do the task there first."))

    def _try(self) -> None:
        if self.typed.solution:
            self._author.try_solution(self.typed.solution)

    def _edit(self, **changes: Any) -> None:
        self.show_typed(replace(self.typed, **changes))
        self.edited.emit()
