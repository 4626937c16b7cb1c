"""Under a question's note: where the reply is given and, outside a handout, checked."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from logreg_gui.experiment.documents.lesson import LONGEST_NOTE, Lesson, Scene
from logreg_gui.experiment.documents.questions import CHOICE, LETTERS, NUMBER, WRITTEN, Question
from logreg_gui.experiment.text.numbers import parse_number
from logreg_gui.translation import tr
from logreg_gui.ui.classroom.exercises.choices import Choices
from logreg_gui.ui.classroom.exercises.fields import line_field, say, show_text, text_field
from logreg_gui.ui.classroom.exercises.typed import refusal
from logreg_gui.ui.look.notation import note_in_w_and_b
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.common import (
    em,
    plain_label,
    run_button,
    scaled_font,
    scrolling,
    stacked,
)

MOST_OF_WINDOW = 0.33  # of its height; more choices scroll


class ReplyBox(QWidget):
    """The scene takes every key as it is typed, so nothing is left to lose."""

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self._place: object = None  # of the question that is shown
        self._reply = ""  # as the scene has it
        self._is_checked = False
        self._number = line_field(
            "replyNumber", tr("Your answer"), lambda: self._write(self._number.text())
        )
        self._number.setPlaceholderText(tr("Your answer: a number"))
        self._number.setMaximumWidth(em(14))
        self._number.returnPressed.connect(self._check)
        self._text = text_field(
            "replyText", tr("Your answer"), lambda: self._write(self._text.toPlainText())
        )
        self._text.setPlaceholderText(tr("Your answer, in your own words"))
        self._text.setFixedHeight(em(6))
        self._text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._choices = Choices(session, theme)
        self._choices.setFont(scaled_font(1))
        self._choices.picked.connect(self._pick)
        self._choices.entered.connect(self._check)
        self._list = scrolling(self._choices)
        self._list.setFocusProxy(self._choices)
        for part in (self._choices, self._list.viewport()):
            part.setAutoFillBackground(False)
        self._choices.arranged.connect(self._fit_list)
        self._fields = {NUMBER: self._number, CHOICE: self._list, WRITTEN: self._text}
        self._button = run_button("checkReply", tr("Check"), tr("Is it right?"), self._check)
        self._verdict = plain_label(name="replyVerdict")
        self._verdict.setWordWrap(True)
        self._verdict.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        row = stacked(QHBoxLayout, self._number, self._button, grows=self._number)
        row.addStretch()
        self.setLayout(stacked(QVBoxLayout, self._list, self._text, row, self._verdict))

    def show_lesson(self, theme: Theme) -> None:
        """The session's, which is ahead of the moment while someone types."""
        self._choices.theme = theme
        lesson = self._session.viewing.lesson
        question = lesson.scene.question if lesson else None
        field = self._fields[question.kind] if question else None
        focus = self.window().focusWidget()
        if focus and self.isAncestorOf(focus) and _place(lesson) != self._place:
            focus.clearFocus()  # or Qt would pass it to a field, which would swallow the keys
        self.setVisible(field is not None)
        is_new, self._place = _place(lesson) != self._place, _place(lesson)
        if not (lesson and question and field):
            return
        for each in self._fields.values():
            each.setVisible(each is field)
        if is_new or lesson.scene.reply != self._reply:
            self._reply, self._is_checked = lesson.scene.reply, False
            show_text(self._number, self._reply * (field is self._number))
            show_text(self._text, self._reply * (field is self._text))
        self._show_question(lesson, question)
        if is_new and lesson.is_handout:  # where a typed 0 would otherwise reset the scene
            field.setFocus()

    def _show_question(self, lesson: Lesson, question: Question) -> None:
        for field in (self._number, self._text):
            field.setReadOnly(lesson.is_handed_in)
        if question.kind == CHOICE:
            texts, right = question.choices, question.solution
            picked = texts.index(self._reply) if self._reply in texts else None
            if self._session.viewing.w_and_b:
                texts = tuple(map(note_in_w_and_b, texts))
            is_shown = lesson.revealed and right is not None
            self._choices.show_choices(texts, picked, int(right or 0) if is_shown else None)
        self._button.setVisible(question.is_marked and not lesson.is_handed_in)
        self._button.setEnabled(bool(self._reply.strip()) and not lesson.revealed)
        say(self._verdict, *self._judgement(lesson, question))

    def _judgement(self, lesson: Lesson, question: Question) -> tuple[str, str]:
        """Its words and their role."""
        scene = lesson.scene
        if len(self._text.toPlainText()) > LONGEST_NOTE:
            return tr("Only the first {n:,} characters are kept.", n=LONGEST_NOTE), "bad"
        if question.kind == NUMBER and not _may_become_number(scene.reply, self._is_typing):
            return refusal(partial(parse_number, scene.reply)), "bad"
        if lesson.is_handout and scene.is_answered:
            return tr("● Answered. It is marked after you hand it in."), "quiet"
        if lesson.is_handout or (lesson.is_handed_in and not scene.is_answered):
            return tr("○ Not answered."), "quiet"
        if question.is_marked and (lesson.revealed or lesson.is_handed_in):
            return _solution(scene, question), "good" if scene.is_right else "caution"
        if question.is_marked and self._is_checked and scene.is_answered:
            wrong = tr("✗ Not right. Try again, or reveal the answer."), "caution"
            return (tr("✓ Right."), "good") if scene.is_right else wrong
        return " ", "quiet"  # which keeps its room, so that checking moves nothing

    @property
    def _is_typing(self) -> bool:
        return self._number.hasFocus() and not self._is_checked

    def _fit_list(self) -> None:
        most = round(MOST_OF_WINDOW * self.window().height())
        self._list.setFixedHeight(min(self._choices.height(), most))

    def _pick(self, number: int) -> None:
        if (lesson := self._session.viewing.lesson) and _place(lesson) == self._place:
            assert lesson.scene.question
            self._write(lesson.scene.question.choices[number])

    def _write(self, reply: str) -> None:
        lesson = self._session.viewing.lesson
        if lesson and _place(lesson) == self._place and not lesson.is_handed_in:
            self._reply, self._is_checked = reply[:LONGEST_NOTE], False
            self._session.look(lesson=lesson.with_scene(replace(lesson.scene, reply=self._reply)))
        self.show_lesson(self._choices.theme)

    def _check(self) -> None:
        self._is_checked = True
        self.show_lesson(self._choices.theme)


def _place(lesson: Lesson | None) -> object:
    return lesson and (lesson.title, lesson.index, lesson.scene.question)


def _may_become_number(text: str, is_typing: bool) -> bool:
    """A sign or "1e" is no mistake while it is being typed."""
    endings = ("", "1") if is_typing else ("",)
    return not text.strip() or any(not refusal(partial(parse_number, text + e)) for e in endings)


def _solution(scene: Scene, question: Question) -> str:
    assert question.solution is not None
    answer = LETTERS[int(question.solution)] if question.kind == CHOICE else question.solution_text
    if scene.is_right:
        return tr("✓ Right. The answer is {answer}.", answer=answer)
    if scene.is_answered:
        return tr("✗ Not right. The answer is {answer}.", answer=answer)
    return tr("The answer is {answer}.", answer=answer)
