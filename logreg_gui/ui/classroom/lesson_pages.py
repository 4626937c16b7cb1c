"""The overview, the recap and a handout's bar, each made when first needed."""

from typing import TYPE_CHECKING

from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.ui.classroom.author import LessonAuthor
from logreg_gui.ui.classroom.catalogue import Catalogue
from logreg_gui.ui.classroom.player import LessonPlayer
from logreg_gui.ui.classroom.progress import ProgressKeeper, progress_in
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.look.appearance import Appearance
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands

if TYPE_CHECKING:
    from logreg_gui.ui.classroom.exercises.handout_bar import HandoutBar
    from logreg_gui.ui.classroom.overview import Overview
    from logreg_gui.ui.classroom.recap import RecapPage


class LessonPages:
    def __init__(
        self,
        commands: Commands,
        session: Session,
        workspace: Workspace,
        catalogue: Catalogue,
        player: LessonPlayer,
        author: LessonAuthor,
        appearance: Appearance,
    ) -> None:
        self._shared = commands, session, catalogue
        self._session = session
        self._workspace = workspace
        self._player = player
        self._author = author
        self._appearance = appearance
        self._keeper = ProgressKeeper(session, workspace)
        self._overview: Overview | None = None
        self._recap: RecapPage | None = None
        self._bar: HandoutBar | None = None
        self._beneath: object = None
        self._recap_of: object = None
        appearance.changed.connect(self._set_theme)

    def toggle_overview(self, on_lessons: bool = False) -> None:
        from logreg_gui.ui.classroom.overview import Overview  # which start-up does without

        if self._overview and self._overview.isVisible() and not on_lessons:
            return self._overview.put_away()
        theme = self._appearance.theme
        self._overview = self._overview or Overview(
            *self._shared, self._author, theme, self._ticked
        )
        self._beneath = self._place()
        self._overview.window().activateWindow()  # the key may have come from the speaker notes
        return self._overview.present(on_lessons)

    def uncover(self) -> None:
        """Put away whichever page lies over the window."""
        if self._overview:
            self._overview.put_away()
        if (lesson := self._session.viewing.lesson) and lesson.at_recap:
            self._player.go_back()
        if self._recap:
            self._recap.put_away()

    def show_moment(self, moment: Moment) -> None:
        self._keeper.show_moment(moment)
        self._show_bar(moment.viewing.lesson)
        place = self._place()
        if self._overview and place != self._beneath:  # a menu has changed what it hides
            self._overview.put_away()
        lesson = self._session.viewing.lesson
        if lesson and lesson.at_recap and self._recap_of in (None, place):
            self._recap_of = place
            return self._show_recap(lesson)
        self._recap_of = None
        if self._recap:
            self._recap.put_away()
        return self._player.go_back() if lesson and lesson.at_recap else None

    def _ticked(self) -> frozenset[int]:
        return self._bar.ticked if self._bar else frozenset()

    def _place(self) -> object:
        lesson = self._session.viewing.lesson
        return self._session.experiment, lesson and (lesson.index, lesson.revealed, lesson.at_recap)

    def _show_bar(self, lesson: Lesson | None) -> None:
        if self._bar is None and lesson and not lesson.is_editable:
            from logreg_gui.ui.classroom.exercises.handout_bar import HandoutBar

            parts = self._workspace, self._player, self._appearance
            self._bar = HandoutBar(self._shared[0], self._session, *parts)
        if self._bar:
            self._bar.show_lesson()

    def _show_recap(self, lesson: Lesson) -> None:
        from logreg_gui.ui.classroom.recap import RecapPage

        self._recap = self._recap or RecapPage(*self._shared, self._player)
        progress = progress_in(self._workspace.present.origin)
        self._recap.show_lesson(lesson, progress, self._appearance.theme)

    def _set_theme(self) -> None:
        if self._overview:
            self._overview.set_theme(self._appearance.theme)
