"""Every lesson and its scenes on one page: to jump to a scene, or to pick some for a deck."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout

from logreg_gui.experiment.documents.lesson import MOST_SCENES, Lesson, Scene
from logreg_gui.translation import plural, tr
from logreg_gui.ui.classroom.author import LessonAuthor
from logreg_gui.ui.classroom.catalogue import BuiltIn, Catalogue, Entry, reading
from logreg_gui.ui.classroom.lesson_list import LessonList
from logreg_gui.ui.classroom.page import Page
from logreg_gui.ui.classroom.progress import Progress, worth_of
from logreg_gui.ui.classroom.scene_grid import Card, SceneGrid
from logreg_gui.ui.jobs.runner import Runner
from logreg_gui.ui.look.notation import note_in_w_and_b
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import (
    caption,
    em,
    heading,
    plain_label,
    push_button,
    scaled_font,
    shortened,
    stacked,
)


class Overview(Page):
    def __init__(
        self,
        commands: Commands,
        session: Session,
        catalogue: Catalogue,
        author: LessonAuthor,
        theme: Theme,
        ticked: Callable[[], frozenset[int]],
    ) -> None:
        super().__init__(commands)
        self.setObjectName("overviewPage")
        self._commands = commands
        self._session = session
        self._catalogue = catalogue
        self._author = author
        self._ticked = ticked  # in a student's work, of which no progress is kept
        self._read: dict[Entry, Lesson] = {}
        self._picked: dict[tuple[Entry, int], Scene] = {}  # in the order of the deck
        self._reader = session.enlist(Runner(self))
        self._list = LessonList(catalogue)
        self._grid = SceneGrid(session, theme)
        self._list.shown.connect(self._show_entry)
        self._list.chosen.connect(lambda: self._go_to(self._grid.currentRow()))
        self._grid.chosen.connect(self._go_to)
        self._grid.toggled.connect(self._toggle)
        self._title = plain_label(name="overviewTitle")
        self._title.setFont(scaled_font(1.3, bold=True))
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._hint = caption("overviewHint")
        self._reader.failed.connect(self._hint.setText)
        self._clear = push_button("clearPicks", tr("Clear"), self._clear_picks)
        self._add = push_button("addPicks", "", partial(self._use_picks, author.append))
        self._make = push_button(
            "makeDeck", tr("Make a deck"), partial(self._use_picks, author.begin_deck)
        )
        self._lay_out()

    def present(self, on_lessons: bool) -> None:
        """With the keyboard on the list of lessons, or else on the open lesson's scenes."""
        # A person's own files may have changed since.
        self._read = {e: lesson for e, lesson in self._read.items() if isinstance(e, BuiltIn)}
        on_lessons = on_lessons or self._session.viewing.lesson is None
        self.cover(self._list if on_lessons else self._grid)
        self._list.refill()

    def set_theme(self, theme: Theme) -> None:
        self._grid.theme = theme
        self._show_picks()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._list.setFixedWidth(min(em(25), round(0.36 * self.width())))

    def _lay_out(self) -> None:
        close = push_button("closeOverview", tr("Close"), self.put_away)
        head = stacked(QHBoxLayout, self._title, close, grows=self._title)
        foot = stacked(QHBoxLayout, self._hint, self._clear, self._add, self._make)
        foot.setStretch(0, 1)
        for line in (head, foot):
            line.setContentsMargins(em(0.45), 0, 0, 0)
        row = QHBoxLayout(self)
        row.setContentsMargins(em(0.9), em(0.7), em(0.9), em(0.6))
        row.setSpacing(em(0.9))
        left = stacked(QVBoxLayout, heading(tr("LESSONS")), self._list, self._list.remove)
        row.addLayout(left)
        row.addLayout(stacked(QVBoxLayout, head, self._grid, foot, grows=self._grid), 1)
        self.setTabOrder(self._list, self._grid)

    def _show_entry(self, entry: Entry) -> None:
        self._title.setText(entry.label)
        self._reader.cancel()
        if lesson := self._catalogue.at_hand(entry) or self._read.get(entry):
            return self._show_lesson(entry, lesson)
        self._grid.show_cards([])
        self._show_picks()
        return self._reader.start(partial(reading, entry), partial(self._take, entry))

    def _take(self, entry: Entry, lesson: Lesson) -> None:
        self._read[entry] = lesson
        self._show_lesson(entry, lesson)

    def _show_lesson(self, entry: Entry, lesson: Lesson) -> None:
        progress, is_open = entry.progress.of(lesson), self._catalogue.is_open(entry)
        if is_open and lesson.is_handed_in:
            progress = Progress(solved=self._ticked())
        say = note_in_w_and_b if self._session.viewing.w_and_b else str
        current = lesson.index if is_open else progress.next_scene
        places = {lesson.index: tr("on the screen")} if is_open else {}
        if not is_open and 0 < len(progress.seen) < progress.scenes:
            places = {progress.last: tr("you left off here")}
        cards = []
        for index, scene in enumerate(lesson.scenes):
            worth = worth_of(scene) if lesson.is_handout and scene.is_exercise else ""
            remarks = filter(None, (_remark(scene, index, progress), worth, places.get(index)))
            title = f"{index + 1}. {say(scene.heading)}"
            cards.append(Card(scene, title, " · ".join(remarks), index in progress.solved))
        self._grid.show_cards(cards, current)
        self._show_picks()
        if self.isVisible():
            self._grid.ask_for_pictures()

    def _go_to(self, index: int) -> None:
        entry = self._list.entry
        self.put_away()
        if index < 0:  # its scenes are still being read
            self._catalogue.open(entry)
        else:
            self._catalogue.go_to(entry, index)

    def _toggle(self, index: int) -> None:
        key = self._list.entry, index
        if self._picked.pop(key, None) is None and len(self._picked) < MOST_SCENES:
            self._picked[key] = self._grid.cards[index].scene
        self._show_picks()

    def _clear_picks(self) -> None:
        self._picked.clear()
        self._grid.setFocus()
        self._show_picks()

    def _use_picks(self, use: Callable[[list[Scene], Callable[[], None]], None]) -> None:
        scenes = [scene.untried() for scene in self._picked.values()]
        self._clear_picks()
        self.put_away()
        use(scenes, self._commands["editLesson"].trigger)

    def _show_picks(self) -> None:
        """A presentation has no use for them, nor has a handout."""
        viewing = self._session.viewing
        may_pick = not (viewing.presenting or (viewing.lesson and viewing.lesson.is_handout))
        shown = self._list.entry if self._grid.cards else None
        places = enumerate(self._picked, 1)
        picks = {index: place for place, (entry, index) in places if entry == shown}
        self._grid.picks = picks if may_pick else None
        self._grid.viewport().update()
        count, last = len(self._picked) * may_pick, self._author.last_own_title
        self._add.setText(
            tr("Add to “{title}”", title=shortened(last or "", 24).replace("&", "&&"))
        )
        for button in (self._clear, self._add, self._make):
            button.setVisible(count > 0 and (button is not self._add or last is not None))
        hint = tr("Click a scene, or press Enter, to go there. Esc closes this page.")
        if count:
            hint = plural("{n} scene is picked.", "{n} scenes are picked.", count)
        elif may_pick:
            hint = tr("Click a scene to go there, or its + to pick it for a deck (Enter, Space).")
        self._hint.setText(hint)


def _remark(scene: Scene, index: int, progress: Progress) -> str:
    if index in progress.solved:
        return tr("✓ solved") if scene.task else tr("✓ answered")
    if index in progress.shown:
        return tr("◇ solution shown")
    if scene.is_exercise:
        return tr("○ task") if scene.task else tr("○ question")
    return tr("seen") if index in progress.seen else ""
