"""Along the top of a handout: the student's name, what is done, and the way to hand it in."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QToolBar, QToolButton, QVBoxLayout, QWidget

from logreg_gui.experiment.documents.lesson import LONGEST_NAME, Lesson, Scene
from logreg_gui.translation import paragraph, tr
from logreg_gui.ui.classroom.exercises.fields import line_field, say, show_text
from logreg_gui.ui.classroom.exercises.standing import Standing
from logreg_gui.ui.classroom.player import LessonPlayer
from logreg_gui.ui.classroom.progress import not_done, note_solved, worth_of
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.look.appearance import Appearance
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import (
    em,
    named,
    plain_label,
    run_button,
    shortened,
    show_checked,
    stacked,
    tooltip,
)

BESIDE_TICKS, TICK = 47, 2.7  # widths, in lines of type


class HandoutBar(QToolBar):
    """For work that was handed in, it gives the name and what is right."""

    def __init__(
        self,
        commands: Commands,
        session: Session,
        workspace: Workspace,
        player: LessonPlayer,
        appearance: Appearance,
    ) -> None:
        super().__init__(movable=False)
        named(self, "handoutBar", tr("Homework"))
        self.toggleViewAction().setVisible(False)
        self._session = session
        self._workspace = workspace
        self._player = player
        self._appearance = appearance
        self._done: dict[int, bool] = {}
        self._noted: object = None
        self._news = ""  # the notice of a save or of the end, until all is judged
        self._warned = "", ""  # that notice, and all that was said with it
        self._standing = session.enlist(Standing(self))
        self._standing.updated.connect(self.show_lesson, Qt.ConnectionType.QueuedConnection)
        workspace.handout_saved.connect(self._announce)
        player.handout_ended.connect(self._announce)
        self._ticks: list[QToolButton] = []
        self._lay_out(commands)
        self._window = commands.window
        self._tools = self._window.findChildren(QToolBar)[0]

    @property
    def ticked(self) -> frozenset[int]:
        return frozenset(index for index, is_done in self._done.items() if is_done)

    def _place(self, on_top: bool) -> None:
        """Over the tools, which come and go with the scenes; or where it moves no list of marks."""
        window, areas = self._window, Qt.ToolBarArea
        area = areas.TopToolBarArea if on_top else areas.BottomToolBarArea
        if self.parent() and window.toolBarArea(self) == area:
            return
        if on_top:
            window.insertToolBar(self._tools, self)
            window.insertToolBarBreak(self._tools)
        else:
            window.addToolBar(area, self)

    def _lay_out(self, commands: Commands) -> None:
        self._label = plain_label()
        self._name = line_field("studentName", tr("Your name"), self._write_name, 11)
        self._name.setMaxLength(LONGEST_NAME)
        self._name.returnPressed.connect(self._name.clearFocus)
        self._tick_row = stacked(QHBoxLayout)
        self._tick_row.setSpacing(em(0.12))
        self._summary = plain_label(name="handoutSummary", size=0.85)
        self._state = plain_label(name="handoutState", size=0.85)
        for label in (self._summary, self._state):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            label.setAlignment(Qt.AlignmentFlag.AlignRight)
        tip = tr("One file holds all of your work. Hand that in.")
        self._save = run_button("handIn", tr("Save to hand in"), tip, commands["save"].trigger)
        tip = tr("See which are done, and go to any.")
        self._all = run_button("allExercises", tr("All scenes"), tip, commands["overview"].trigger)
        words = stacked(QVBoxLayout, self._summary, self._state)
        words.setSpacing(0)
        parts = self._label, self._name, self._tick_row, self._all, words, self._save
        row = stacked(QHBoxLayout, *parts, grows=words)
        row.setSpacing(em(0.5))
        row.setContentsMargins(em(0.4), 0, 0, 0)
        self._content = QWidget()
        self._content.setLayout(row)
        self._content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._content.setMinimumWidth(1)
        self.addWidget(self._content)

    def show_lesson(self) -> None:
        lesson = self._player.lesson
        if lesson is None or lesson.is_editable:
            self._name.clearFocus()
            self._done, self._news = {}, ""
            return self.hide()
        self._place(on_top=lesson.is_handout)
        self.show()
        self._label.setText(tr("Your name") if lesson.is_handout else tr("Handed in by"))
        self._name.setReadOnly(not lesson.is_handout)
        show_text(self._name, lesson.student)
        self._save.setVisible(lesson.is_handout)
        if not self._session.is_dragging:
            self._show_standing(lesson)
        return say(self._state, *self._file_state(lesson))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if lesson := self._session.viewing.lesson:
            self._show_ticks(lesson)

    def _show_standing(self, lesson: Lesson) -> None:
        standing = self._standing.of(lesson)
        if lesson.is_handed_in:  # the teacher's copy can tell right from wrong
            standing |= {i: s.is_right for i, s in lesson.exercises.items() if _is_judged(s)}
        # The present scene's tick does not flicker at each change.
        before = {lesson.index: self._done.get(lesson.index, False)}
        self._done = {
            i: before.get(i, False) if is_done is None else is_done
            for i, is_done in standing.items()
        }
        self._show_ticks(lesson)
        self._summary.setText(_summary(lesson, self._done) if lesson.is_handout else "")
        if None in standing.values() or not lesson.is_handout:
            return
        if (noted := (self._workspace.present.origin, self.ticked)) != self._noted:
            self._noted = noted
            note_solved(noted[0], lesson, self.ticked)
        unsaved = [] if self._is_saved else [tr("Save it before you hand it in.")]
        self._warn_of(_missing(lesson, self._done) + unsaved)

    def _warn_of(self, missing: list[str]) -> None:
        """After a save or the last scene, and only for as long as it is true."""
        notices, (news, said) = self._session.notices, self._warned
        shown = notices.notice.text if notices.notice else None
        if self._news:
            self._warned = self._news, paragraph(self._news, *missing)
            (notices.warn if missing else notices.tell)(self._warned[1])
        elif shown == said != paragraph(news, *missing):
            notices.complain("")
        self._news = ""

    def _show_ticks(self, lesson: Lesson) -> None:
        """Where they do not fit, a button leads to the overview, which has the same."""
        exercises, theme = list(lesson.exercises.items()), self._appearance.theme
        have_room = em(BESIDE_TICKS + TICK * len(exercises)) <= self.width()
        self._all.setVisible(not have_room)
        for place in range(len(self._ticks), len(exercises) * have_room):
            button = run_button(f"exercise-{place + 1}", "", "", partial(self._go_to, place))
            button.setCheckable(True)
            self._ticks.append(button)
            self._tick_row.addWidget(button)
        for place, button in enumerate(self._ticks):
            button.setVisible(have_room and place < len(exercises))
        for button, (index, scene) in zip(self._ticks, exercises, strict=False):
            is_done = self._done.get(index, False)
            sign, colour = ("✓", theme.good[0]) if is_done else ("○", theme.muted)
            if is_done and scene.question and not _is_judged(scene):  # a tick would mean right
                sign, colour = "●", theme.accent
            button.setText(f"{sign} {index + 1}")
            show_checked(button, index == lesson.index)
            words = f"{shortened(scene.heading, 60)} · {worth_of(scene)}"
            button.setToolTip(tooltip(words))
            button.setAccessibleName(f"{button.text()} {words}")
            sheet = f"QToolButton {{ color: {colour} }}"
            if sheet != button.styleSheet():
                button.setStyleSheet(sheet)

    @property
    def _is_saved(self) -> bool:
        opened = self._workspace.present
        return bool(opened.link) and not opened.is_changed

    def _file_state(self, lesson: Lesson) -> tuple[str, str]:
        opened = self._workspace.present
        if not lesson.is_handout:
            return "", "quiet"
        if not lesson.student.strip():
            return tr("Your name is missing."), "caution"
        if opened.link and self._is_saved:
            return tr("Hand in “{name}”.", name=shortened(opened.link.path.name, 50)), "good"
        return tr("Your work is kept here. Save it before you hand it in."), "quiet"

    def _announce(self, notice: str) -> None:
        self._news = notice
        self.show_lesson()

    def _write_name(self) -> None:
        if (lesson := self._session.viewing.lesson) and lesson.is_handout:
            self._session.look(lesson=replace(lesson, student=self._name.text()))

    def _go_to(self, place: int) -> None:
        if (lesson := self._session.viewing.lesson) and place < len(lesson.exercises):
            self._player.go_to(list(lesson.exercises)[place])
            self.show_lesson()


def _is_judged(scene: Scene) -> bool:
    return bool(scene.question and scene.question.is_marked)


def _summary(lesson: Lesson, done: Mapping[int, bool]) -> str:
    def counts(scenes: Mapping[int, Scene]) -> dict[str, object]:
        return {"done": sum(done[index] for index in scenes), "count": len(scenes)}

    tasks = {index: scene for index, scene in lesson.exercises.items() if scene.task}
    questions = {index: scene for index, scene in lesson.exercises.items() if scene.question}
    parts = []
    if tasks:
        parts.append(tr("Tasks met: {done} of {count}", **counts(tasks)))
    if questions:
        parts.append(tr("Questions answered: {done} of {count}", **counts(questions)))
    return " · ".join(parts)


def _missing(lesson: Lesson, done: Mapping[int, bool]) -> list[str]:
    missing = [] if lesson.student.strip() else [tr("Your name is missing.")]
    return missing + not_done(index for index, is_done in done.items() if not is_done)
