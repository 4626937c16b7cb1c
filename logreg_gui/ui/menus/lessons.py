"""The Lessons menu."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QPoint, QRect

from logreg_gui.files.lessons.library import lesson_files, title_of
from logreg_gui.ui.classroom.author import Author
from logreg_gui.ui.classroom.editor import Editor
from logreg_gui.ui.classroom.teacher import Teacher
from logreg_gui.ui.commands import Commands
from logreg_gui.ui.menus.menu import Menu
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets import scaled_font


class LessonsMenu(Menu):
    def __init__(self, commands: Commands, session: Session, teacher: Teacher) -> None:
        super().__init__(commands, session)
        tr, add, author = self.tr, self.add, Author(session, teacher)
        self._author = author
        self._editor: Editor | None = None
        lessons = []
        for number, (key, file) in enumerate(lesson_files().items(), 1):
            title = title_of(file)
            text = f"{'&' * (number < 10)}{number}. {title.replace('&', '&&')}"
            lessons.append(add(f"lesson-{key}", text, partial(teacher.start, title, file)))
        self._choices = self.submenu(tr("Lessons"), *lessons)
        self._choices.setObjectName("lessonChoices")
        add("chooseLesson", tr("Lessons"), self._choose, "Alt+L")
        tip = tr("Add the present points, settings and view to a lesson of your own.")
        self.fill(
            tr("&Lessons"),
            *lessons,
            None,
            add(
                "nextScene", tr("&Next scene, or reveal"), teacher.go_on, "PgDown", short=tr("Next")
            ),
            add("previousScene", tr("&Previous scene"), teacher.go_back, "PgUp", short=tr("Back")),
            add("resetScene", tr("&Reset the scene"), teacher.reset, "0", short=tr("Reset")),
            add("showSolution", tr("Show a &solution"), teacher.show_solution),
            add("leaveLesson", tr("&Leave the lesson"), teacher.leave, short=tr("Leave")),
            None,
            add(
                "addScene",
                tr("&Add this as a scene"),
                self._add,
                "Ctrl+M",
                tip=tip,
                short=tr("Add scene"),
            ),
            add("editLesson", tr("&Edit the lesson…"), self._edit),
        )

    def applies(self, moment: Moment) -> Mapping[str, bool]:
        place = moment.viewing.place
        task = place.scene.task if place else None
        return dict.fromkeys(("previousScene", "resetScene", "leaveLesson"), place is not None) | {
            "nextScene": place is not None or moment.viewing.hides_fit,
            "chooseLesson": moment.viewing.presenting,  # at the desk, the menu bar has its key
            "showSolution": bool(task and task.solution),
        }

    def show_moment(self, moment: Moment) -> None:
        super().show_moment(moment)
        place = moment.viewing.place
        asks = moment.viewing.hides_fit or (place and place.is_asking)
        self.commands["nextScene"].setIconText(self.tr("Reveal") if asks else self.tr("Next"))
        if self._editor:
            self._editor.show_moment(moment)

    def _choose(self) -> None:
        """A presentation has no menu bar."""
        window, menu = self.commands.window, self._choices
        menu.setFont(scaled_font(1))
        middle = window.mapToGlobal(window.rect().center())
        menu.popup(middle - QRect(QPoint(), menu.sizeHint()).center())
        menu.setActiveAction(menu.actions()[0])

    def _add(self) -> None:
        self._author.add()
        if not self.session.viewing.presenting:
            self._edit()

    def _edit(self) -> None:
        self._editor = self._editor or Editor(self.commands, self._author)
        self._editor.present(self.session.moment)
