"""The Lessons menu."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QRect

from logreg_gui.files.lessons.library import lesson_files, title_of
from logreg_gui.translation import tr
from logreg_gui.ui.classroom.author import LessonAuthor
from logreg_gui.ui.classroom.player import LessonPlayer
from logreg_gui.ui.documents.opener import Opener
from logreg_gui.ui.menus.menu import Menu
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import scaled_font, shortened

if TYPE_CHECKING:
    from logreg_gui.ui.classroom.editor import Editor


class LessonsMenu(Menu):
    def __init__(
        self,
        commands: Commands,
        session: Session,
        opener: Opener,
        player: LessonPlayer,
        author: LessonAuthor,
    ) -> None:
        super().__init__(commands, session)
        add = self.add
        self._author = author
        self._editor: Editor | None = None
        lessons = []
        for number, (key, file) in enumerate(lesson_files().items(), 1):
            title = title_of(file)
            text = f"{'&' * (number < 10)}{number}. {title.replace('&', '&&')}"
            lessons.append(
                add(f"lesson-{key}", text, partial(opener.open_lesson, key, title, file))
            )
        self._choices = self.submenu(tr("Lessons"), *lessons)
        self._choices.setObjectName("lessonChoices")
        add("chooseLesson", tr("Lessons"), self._choose, "Alt+L")
        tip = tr("Add the present points, settings and view to a lesson of your own.")
        self.fill(
            tr("&Lessons"),
            *lessons,
            None,
            add(
                "nextScene", tr("&Next scene, or reveal"), player.go_on, "PgDown", short=tr("Next")
            ),
            add("previousScene", tr("&Previous scene"), player.go_back, "PgUp", short=tr("Back")),
            add("resetScene", tr("&Reset the scene"), player.reset, "0", short=tr("Reset")),
            add("resetLesson", tr("Reset e&very scene"), partial(player.reset, every_scene=True)),
            add("showSolution", tr("Show a &solution"), player.show_solution),
            add("leaveLesson", tr("&Leave the lesson"), opener.leave_lesson, short=tr("Leave")),
            None,
            add(
                "addScene",
                tr("&Add this as a scene"),
                partial(self._add, author.add),
                "Ctrl+M",
                tip=tip,
                short=tr("Add scene"),
            ),
            add("newLesson", tr("Begin a ne&w lesson with this"), partial(self._add, author.begin)),
            add("editLesson", tr("&Edit the lesson…"), self._edit, asks=True),
        )

    def applies(self, moment: Moment) -> Mapping[str, bool]:
        lesson = moment.viewing.lesson
        task = lesson.scene.task if lesson else None
        is_handout = bool(lesson and lesson.is_handout)
        return dict.fromkeys(
            ("previousScene", "resetScene", "resetLesson", "leaveLesson"), lesson is not None
        ) | {
            "addScene": not is_handout,
            "editLesson": not is_handout,
            "newLesson": self._author.last_lesson is not None and not is_handout,
            "nextScene": lesson is not None or moment.viewing.hides_fit,
            "chooseLesson": moment.viewing.presenting,  # otherwise the menu bar has its key
            "showSolution": bool(task and task.solution),
        }

    def show_moment(self, moment: Moment) -> None:
        super().show_moment(moment)
        lesson = moment.viewing.lesson
        asks = moment.viewing.hides_fit or (lesson and lesson.is_asking)
        asks = asks and not (lesson and lesson.has_next_line)
        self.commands["nextScene"].setIconText(tr("Reveal") if asks else tr("Next"))
        text = tr("&Add this as a scene")
        if (last := self._author.last_lesson) and not last.is_handout:
            title = shortened(last.title, 24).replace("&", "&&")
            text = tr("&Add this as a scene to “{title}”", title=title)
        self.commands["addScene"].setText(text)
        if self._editor:
            self._editor.show_moment(moment)

    def _choose(self) -> None:
        """A presentation has no menu bar."""
        window, menu = self.commands.window, self._choices
        menu.setFont(scaled_font(1))
        middle = window.mapToGlobal(window.rect().center())
        menu.popup(middle - QRect(QPoint(), menu.sizeHint()).center())
        menu.setActiveAction(menu.actions()[0])

    def _add(self, add: Callable[[], None]) -> None:
        add()
        if not self.session.viewing.presenting:
            self._edit()

    def _edit(self) -> None:
        from logreg_gui.ui.classroom.editor import Editor

        self._author.take_up()
        self.session.look(shows_all=True)  # with which scenes are set up
        self._editor = self._editor or Editor(self.commands, self.session, self._author)
        self._editor.present(self.session.moment)
