"""The middle of the window: the canvas or another hero, under the equation and over a caption."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from logreg_gui.experiment.documents.display import CANVAS, FOREST, PICTURES
from logreg_gui.translation import paragraph, tr
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.canvas.captions import how_to_read, spoken_fit
from logreg_gui.ui.canvas.key import CanvasKey
from logreg_gui.ui.classroom.guess import judgement
from logreg_gui.ui.classroom.side_by_side import SideBySide
from logreg_gui.ui.controls.edits_badge import EditsBadge
from logreg_gui.ui.controls.slice_bar import SliceBar
from logreg_gui.ui.controls.timeline import Timeline
from logreg_gui.ui.layout.hero import Hero
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.views.equation import Equation
from logreg_gui.ui.views.pin_table import PinTable
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import (
    caption,
    em,
    fix_lines,
    plain_label,
    run_button,
    shortened,
    stacked,
    tooltip,
)

if TYPE_CHECKING:
    from logreg_gui.ui.classroom.board import Board


class CanvasArea(QWidget):
    def __init__(self, canvas: Canvas, hero: Hero, commands: Commands) -> None:
        super().__init__()
        self.setObjectName("canvasArea")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.canvas = canvas
        self._hero = hero
        theme = canvas.theme
        self._equation = Equation(theme)
        session = canvas.session
        self._equation.clicked.connect(commands["showEquation"].trigger)
        self._equation.pointed.connect(lambda term: session.look(term=term))
        transport = [commands[name] for name in ("rewind", "play", "step")]
        self.timeline = Timeline(session.playhead, transport)
        self.side_by_side = SideBySide(canvas)
        self._welcomed: object = None  # the experiment on which the invitation stands
        self._repeats: tuple[object, str] = None, ""  # a source, and the note on it
        self._hint = plain_label(role="hint", name="hint")
        self._hint.setWordWrap(True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._hint.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._overlay = overlay = QVBoxLayout(canvas)
        overlay.setContentsMargins(em(3.8), em(0.35), em(0.9), 0)
        self._edits = EditsBadge(commands["revert"])
        for badge in (self._edits, self._hint):
            overlay.addWidget(badge, 0, Qt.AlignmentFlag.AlignHCenter)
        overlay.addStretch()
        for signal in (canvas.view_moved, canvas.box.sigResized):
            signal.connect(lambda *_: self._show_hint(canvas.moment))
        self._judgement = plain_label(role="sketch", name="judgement")
        self._judgement.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._judgement.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._key = CanvasKey(canvas)
        self._slice_bar = SliceBar(session)
        self._caption = caption("caption")
        self._caption.setContentsMargins(em(0.9), em(0.3), em(0.9), em(0.2))
        self._pins = PinTable(session, theme)
        self._switch = run_button("switchHero", "", "", self._switch_hero)
        self._board: Board | None = None  # made when first wanted
        self._lay_out()

    def _lay_out(self) -> None:
        top = stacked(QHBoxLayout, self._equation, self._switch, grows=self._equation)
        self._switch_row = top
        self._over_hero = stacked(QVBoxLayout)
        middle = self._over_hero, self._hero, self.side_by_side
        self._under_canvas = QWidget()
        self._under_canvas.setLayout(
            stacked(QVBoxLayout, self._key, self._judgement, self._slice_bar)
        )
        below = self._under_canvas, self._pins, self._caption, self.timeline
        self._column = column = stacked(QVBoxLayout, top, *middle, *below, grows=self.side_by_side)
        column.setStretchFactor(self._hero, 1)
        column.setSpacing(0)
        self.setLayout(column)

    @property
    def hero_height(self) -> int:
        """Once the layout has caught up with what is shown above and below the hero."""
        self._column.activate()
        return (self.side_by_side if self._hero.isHidden() else self._hero).height()

    def place_canvas(self, beside: QBoxLayout | None) -> None:
        """In the middle or, while that holds another hero, in a column `beside` it."""
        layout = beside or self._column
        if layout.indexOf(self.side_by_side) < 0:
            layout.insertWidget(
                1 if beside else layout.indexOf(self._hero) + 1, self.side_by_side, 1
            )
        self.side_by_side.setVisible(bool(beside) or self._hero.isHidden())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._board:
            self._board.resize(self.size())

    def welcome(self, moment: Moment) -> None:
        """Invite a click, until the first edit."""
        self._welcomed = moment.experiment

    def set_theme(self, theme: Theme) -> None:
        self._equation.set_theme(theme)
        self.side_by_side.set_theme(theme)
        self._hero.set_theme(theme)
        self._pins.theme = theme
        if self._board:
            self._board.theme = theme

    def show_moment(self, moment: Moment) -> None:
        shows = moment.shows
        self._equation.setVisible(moment.viewing.comparison is None and shows("equation"))
        self.timeline.setVisible(shows("timeline"))
        hero = moment.viewing.shown_hero
        if hero == PICTURES and not moment.dataset.pixels:  # an undo has brought other data
            self.canvas.session.look(hero=(hero := CANVAS))
        self._place_hero(hero)
        self.timeline.show_moment(moment)
        self.side_by_side.show_moment(moment)
        self._hero.tilt(moment, self.side_by_side.canvases)

    def show_text(self, moment: Moment) -> None:
        self._equation.show_moment(moment)
        self._edits.show_moment(moment)
        self._show_hint(moment)
        on_canvas = self._hero.isHidden()
        self._key.setVisible(not moment.viewing.presenting)
        self._key.refresh()
        self.canvas.setAccessibleDescription(spoken_fit(moment))
        self._slice_bar.show_moment(moment)
        self._show_switch(moment)
        for part in (self._hero, self._pins):
            part.show_moment(moment)
        self._show_board(moment)
        source, viewing = moment.dataset.source, moment.viewing
        is_brief = viewing.presenting or viewing.is_staged
        notes = () if is_brief else (*self._repeats_in(moment), *source.notes)
        texts = how_to_read(moment) if on_canvas else "", paragraph(*notes, source.credit)
        self._show_judgement(moment)
        # A caption that lost a line would move the slider that is being dragged.
        dragging = self.canvas.session.is_dragging
        label = self._caption
        label.setMinimumHeight(label.height() if dragging else 0)
        label.setText("\n".join(filter(None, (shortened(text, 300) for text in texts))))
        label.setToolTip(tooltip(paragraph(*texts)))
        label.setVisible(bool(label.text()))

    def _show_board(self, moment: Moment) -> None:
        lesson = moment.viewing.lesson
        is_wanted = moment.viewing.shows_formulas or (lesson and lesson.scene.derivation)
        if is_wanted and self._board is None:
            from logreg_gui.ui.classroom.board import Board

            self._board = Board(self, self.canvas.session, self.canvas.theme)
            self._board.resize(self.size())
        if self._board:
            self._board.show_moment(moment)
            self._board.raise_()

    def _repeats_in(self, moment: Moment) -> list[str]:
        """The last note stays while a run is under way, so that the caption does not flicker."""
        source = moment.dataset.source
        if moment.run.repeats is not None:
            self._repeats = moment.run.experiment.dataset.source, moment.run.repeats
        of, note = self._repeats
        return [note] if note and of is source and moment.settings.held_out else []

    def _place_hero(self, name: str) -> None:
        if name == self._hero.name:
            return
        focus = self.window().focusWidget()
        follows = focus is None or self.isAncestorOf(focus)
        if follows:  # or Qt would pass it to a field, which would swallow the keys
            self.setFocus()
        self._hero.hold(name)
        on_canvas = self._hero.isHidden()
        if on_canvas and name != CANVAS:  # a file has named a view that there is not
            self.canvas.session.look(hero=CANVAS)
        self.side_by_side.setVisible(on_canvas)
        self._under_canvas.setVisible(on_canvas)
        badges = self._overlay if on_canvas else self._over_hero
        badges.insertWidget(0, self._edits, 0, Qt.AlignmentFlag.AlignHCenter)
        self.canvas.setFocusProxy(None if on_canvas else self._hero)
        if follows:
            self.canvas.setFocus()

    def _show_switch(self, moment: Moment) -> None:
        """One button in one place leads there and back."""
        has_slice, on_canvas = len(moment.dataset.inputs) > 2, self._hero.isHidden()
        if on_canvas:
            text = tr("Show the pictures") if moment.dataset.pixels else tr("Show the forest plot")
        else:
            text = tr("Show the slice") if has_slice else tr("Show the canvas")
        self._switch.setText(text)
        self._switch.setAccessibleName(text)
        applies = not moment.viewing.needs_canvas and (has_slice or not on_canvas)
        applies &= moment.shows("tools")
        self._switch.setVisible(applies)
        self._switch_row.setContentsMargins(0, 0, em(0.9) * applies, 0)

    def _switch_hero(self) -> None:
        session = self.canvas.session
        other = PICTURES if session.experiment.dataset.pixels else FOREST
        session.look(hero=other if self._hero.isHidden() else CANVAS)

    def _show_judgement(self, moment: Moment) -> None:
        """It takes its room before the first stroke, from which on the canvas must hold still."""
        viewing = moment.viewing
        invites = viewing.tool == "sketch" and not viewing.sketch
        invitation = tr("Sketch what you expect.")
        self._judgement.setText(invitation if invites else judgement(moment, self.canvas.view))
        fix_lines(self._judgement, 2 if moment.experiment.holds_out else 1)
        self._judgement.setVisible(invites or bool(viewing.sketch))

    def _show_hint(self, moment: Moment) -> None:
        """On one line, unless the canvas is too narrow for that."""
        label, hint = self._hint, self._hint_for(moment)
        label.setText(hint)
        label.setVisible(bool(hint))
        if hint:
            line = label.fontMetrics().horizontalAdvance(hint) + em(2.4)
            width = max(min(line, self.canvas.width() - em(4.7)), em(5))
            label.setMinimumHeight(0)
            label.setFixedSize(width, label.heightForWidth(width))

    def _hint_for(self, moment: Moment) -> str:
        viewing = moment.viewing
        if viewing.comparison or viewing.hides_fit:
            return ""
        is_busy = viewing.probe or viewing.presenting or viewing.three_d
        if moment.experiment is self._welcomed and not is_busy:
            return tr("Click anywhere to add a point, and watch the boundary follow.")
        self._welcomed = None
        if moment.settings.by_hand and moment.dataset.classes and not self.canvas.shows_boundary():
            flat = moment.fit is None or not moment.fit.thetas_at()[:, 1:].any()
            return (
                tr("Set a weight on the right.")
                if flat
                else tr("No boundary in view. Zoom out (−) to look for it.")
            )
        run = moment.run
        if not run.obstacle or run.refused or not self.canvas.projection.can_draw:
            return ""
        if not len(moment.dataset):
            return tr("Click anywhere to add a point.")
        sizes = moment.dataset.class_sizes
        if (sizes > 0).sum() == 1 and len(sizes) > 1:
            other = int(sizes.argmin())
            if not sizes[moment.chosen_class]:
                return tr("Now click to add points of this class.")
            return tr("Now choose another class above (key {key}), and click.", key=other + 1)
        return shortened(run.obstacle, 70)
