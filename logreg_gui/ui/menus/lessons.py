"""The Lessons menu."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction

from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.translation import tr
from logreg_gui.ui.classroom.author import LessonAuthor, Then
from logreg_gui.ui.classroom.catalogue import BuiltIn, Catalogue, Entry
from logreg_gui.ui.classroom.lesson_pages import LessonPages
from logreg_gui.ui.classroom.player import LessonPlayer
from logreg_gui.ui.documents.opener import Opener
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.look.appearance import Appearance
from logreg_gui.ui.menus.menu import Menu
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import shortened

if TYPE_CHECKING:
    from logreg_gui.ui.classroom.editor import Editor

MOST_OWN = 3  # the overview has them all


class LessonsMenu(Menu):
    occasional = (
        *("nextScene", "previousScene", "resetScene", "resetLesson", "showSolution"),
        *("leaveLesson", "addScene", "newLesson", "editLesson"),
    )

    def __init__(
        self,
        commands: Commands,
        session: Session,
        workspace: Workspace,
        opener: Opener,
        player: LessonPlayer,
        appearance: Appearance,
    ) -> None:
        super().__init__(commands, session)
        add = self.add
        self.setObjectName("lessonsMenu")
        self._author = author = LessonAuthor(session, workspace, opener, player)
        self._editor: Editor | None = None
        self._catalogue = catalogue = Catalogue(lesson_files(), workspace, opener, player)
        self._pages = pages = LessonPages(
            commands, session, workspace, catalogue, player, author, appearance
        )
        self._built_in = {
            entry: add(f"lesson-{entry.key}", _text(entry), partial(catalogue.open, entry))
            for entry in catalogue.built_in
        }
        numbered = [action for entry, action in self._built_in.items() if entry.number]
        self._own: list[QAction] = []
        self.aboutToShow.connect(self._list_lessons)
        add("chooseLesson", tr("Lessons"), partial(pages.toggle_overview, on_lessons=True), "Alt+L")
        overview = tr("See every lesson's scenes, to go to one or to pick some for a deck.")
        tip = tr("Add the present points, settings and view to a lesson of your own.")
        self.fill(
            tr("&Lessons"),
            self.submenu(tr("Lessons &1 to {last}", last=len(numbered)), *numbered),
            *(action for action in self._built_in.values() if action not in numbered),
            add(
                "overview",
                tr("&Overview of the scenes"),
                pages.toggle_overview,
                "Ctrl+G",
                tip=overview,
                icon="view-grid-outline",
            ),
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
        is_editable = lesson is None or lesson.is_editable
        return dict.fromkeys(
            ("previousScene", "resetScene", "resetLesson", "leaveLesson"), lesson is not None
        ) | {
            "addScene": is_editable,
            "editLesson": is_editable,
            "newLesson": self._last_title is not None and is_editable,
            "nextScene": lesson is not None or moment.viewing.hides_fit,
            "chooseLesson": moment.viewing.presenting,  # otherwise the menu bar has its key
            "showSolution": bool(task and task.solution),
        }

    def show_moment(self, moment: Moment) -> None:
        super().show_moment(moment)
        lesson = moment.viewing.lesson
        asks = moment.viewing.can_reveal or (lesson and lesson.is_asking)
        asks = asks and not (lesson and lesson.has_next_line)
        self.commands["nextScene"].setIconText(tr("Reveal") if asks else tr("Next"))
        text = tr("&Add this as a scene")
        if (last := self._last_title) is not None and (lesson is None or lesson.is_editable):
            title = shortened(last, 24).replace("&", "&&")
            text = tr("&Add this as a scene to “{title}”", title=title)
        self.commands["addScene"].setText(text)
        self._pages.show_moment(moment)
        if self._editor:
            self._editor.show_moment(moment)

    @property
    def _last_title(self) -> str | None:
        """Of the lesson that gets the next scene."""
        lesson = self._author.lesson
        return lesson.title if lesson else self._author.last_own_title

    def _list_lessons(self) -> None:
        """A person's latest own follow the app's."""
        for entry, action in self._built_in.items():
            action.setText(_with_progress(entry))
        for action in self._own:
            self.removeAction(action)
            action.deleteLater()
        self._own = []
        for own in self._catalogue.own()[:MOST_OWN]:
            self._own.append(action := QAction(_with_progress(own), self))
            action.triggered.connect(lambda _=False, own=own: self._catalogue.open(own))
        self.insertActions(self.commands["overview"], self._own)

    def _add(self, add: Callable[[Then], None]) -> None:
        add(lambda: None if self.session.viewing.presenting else self._edit())

    def _edit(self) -> None:
        self._author.take_up(self._show_editor)

    def _show_editor(self) -> None:
        from logreg_gui.ui.classroom.editor import Editor

        self._pages.uncover()
        self.session.look(shows_all=True)  # with which scenes are set up
        self._editor = self._editor or Editor(self.commands, self.session, self._author)
        self._editor.present(self.session.moment)


def _text(entry: Entry) -> str:
    text = shortened(entry.label, 60).replace("&", "&&")
    has_one_digit = isinstance(entry, BuiltIn) and 0 < (entry.number or 0) < 10
    return "&" * has_one_digit + text


def _with_progress(entry: Entry) -> str:
    return "\t".join(filter(None, (_text(entry), entry.progress.summary)))
