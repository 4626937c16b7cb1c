"""The editor's pages on the present scene."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import (
    QBoxLayout,
    QLabel,
    QLayout,
    QPlainTextEdit,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from logreg_gui.experiment.documents.lesson import CONTROLS, Lesson, Scene
from logreg_gui.translation import paragraph, tr
from logreg_gui.ui.classroom.author import LessonAuthor
from logreg_gui.ui.classroom.exercises.exercise_form import ExerciseForm
from logreg_gui.ui.classroom.exercises.fields import line_field, remark, say, show_text, text_field
from logreg_gui.ui.classroom.exercises.typed import refusal
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import (
    check_box,
    em,
    heading,
    named,
    scrolling,
    show_checked,
    stacked,
)


class SceneForm(QTabWidget):
    def __init__(self, session: Session, author: LessonAuthor) -> None:
        super().__init__()
        named(self, "sceneForm", tr("Scene"))
        self._author = author
        self._texts: dict[str, tuple[QPlainTextEdit, QLabel]] = {}  # by the scene's field
        self._kept: dict[str, object] = {}  # what the scene had when each was last in step with it
        self._exercise = ExerciseForm(session, author)
        self._add_page(tr("Scene"), self._make_words())
        self._add_page(tr("What it shows"), self._make_boxes())
        self._add_page(tr("More"), self._make_talk())

    def begin(self) -> None:
        self.setCurrentIndex(0)
        self._title.setFocus()

    def show_lesson(self, lesson: Lesson) -> None:
        scene = lesson.scene
        show_text(self._title, scene.title)
        for field, (edit, refused) in self._texts.items():
            value = getattr(scene, field)
            if self._kept.get(field) != (lesson.index, value):  # or a refused text would be lost
                self._kept[field] = lesson.index, value
                show_text(edit, value if isinstance(value, str) else "\n".join(value))
                say(refused, "")
        if _lines(self._recap.toPlainText()) != lesson.recap:
            show_text(self._recap, "\n".join(lesson.recap))
        self._show_hints(scene)
        for name, box in self._boxes.items():
            show_checked(box, name in scene.controls)
        self._exercise.show_lesson(lesson)

    def _show_hints(self, scene: Scene) -> None:
        note, answer = self._texts["note"][0], self._texts["answer"][0]
        answer.setHidden(bool(scene.task) and not (scene.answer or answer.hasFocus()))
        if scene.question:
            purpose = tr("The note: ask the question here.")
            answer.setPlaceholderText(tr("Why that is the answer. A handout leaves this out."))
        else:
            purpose = tr("The note: what to look at, or what to do.")
            answer.setPlaceholderText(tr("The answer, only if the note asks for a prediction."))
        formulas = tr("Formulas go between dollar signs: $x^2$.")
        note.setPlaceholderText(paragraph(purpose, formulas))
        for edit in (note, answer):
            edit.viewport().update()  # Qt does not repaint for a new placeholder

    def _add_page(self, title: str, layout: QLayout) -> None:
        page = QWidget()
        page.setLayout(layout)
        layout.setContentsMargins(0, em(0.4), 0, 0)
        self.addTab(scrolling(page), title)

    def _make_words(self) -> QLayout:
        self._title = line_field(
            "editTitle", tr("The scene's title"), lambda: self._write(title=self._title.text())
        )
        self._title.setPlaceholderText(tr("Its title"))
        column = stacked(QVBoxLayout, self._title)
        # Or the fields below it would move under the pointer as remarks come and go.
        self._add_text(column, "note", "editNote", tr("Note")).setFixedHeight(em(6))
        column.addSpacing(em(0.2))
        column.addWidget(self._exercise)
        self._add_text(column, "answer", "editAnswer", tr("Answer"))
        column.addStretch(0)
        return column

    def _make_boxes(self) -> QLayout:
        self._boxes = {
            name: check_box(f"shows-{name}", tr(title), "", lambda _: self._choose_controls())
            for name, title in CONTROLS.items()
        }
        column = stacked(QVBoxLayout, *self._boxes.values())
        column.addStretch()
        return column

    def _make_talk(self) -> QLayout:
        column = stacked(QVBoxLayout, heading(tr("DERIVATION")))
        lines = self._add_text(column, "derivation", "editDerivation", tr("Derivation"))
        lines.setPlaceholderText(tr("A line for each step: a formula, and then why."))
        column.addWidget(heading(tr("SPEAKER NOTE")))
        note = self._add_text(column, "speaker_note", "editSpeakerNote", tr("Speaker note"))
        note.setPlaceholderText(tr("For your own display. A handout leaves this out."))
        column.addWidget(heading(tr("RECAP OF THE LESSON")))
        self._recap = text_field("editRecap", tr("Recap"), self._write_recap)
        self._recap.setPlaceholderText(
            tr("A line for each thing to remember. They end the lesson.")
        )
        column.addWidget(self._recap, 1)
        return column

    def _add_text(self, column: QBoxLayout, field: str, name: str, title: str) -> QPlainTextEdit:
        edit = text_field(name, title, partial(self._write_text, field))
        self._texts[field] = edit, remark(f"{name}Refusal")
        column.addWidget(edit, 1)
        column.addWidget(self._texts[field][1])
        return edit

    def _choose_controls(self) -> None:
        self._write(controls=tuple(name for name, box in self._boxes.items() if box.isChecked()))

    def _write_text(self, field: str) -> None:
        if (lesson := self._author.lesson) is None:
            return
        edit, refused = self._texts[field]
        value: Any = edit.toPlainText()
        if field == "derivation":
            value = _lines(value)
        reason = refusal(partial(replace, lesson.scene, **{field: value}))
        kept = tr("{reason} For now the scene keeps its earlier text.", reason=reason)
        say(refused, reason and kept)
        if not reason:
            self._kept[field] = lesson.index, value
            self._write(**{field: value})

    def _write_recap(self) -> None:
        recap, lesson = _lines(self._recap.toPlainText()), self._author.lesson
        if lesson and recap != lesson.recap:
            self._author.write_recap(recap)

    def _write(self, **changes: Any) -> None:
        self._author.rewrite(lambda scene: replace(scene, **changes))


def _lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))
