"""Tilts the window's plots up and down as the moments say, and keeps them at one angle."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation
from PySide6.QtWidgets import QWidget

from logreg_gui.experiment.documents.display import CANVAS, Angle
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.canvas.tilting import COST_MAP, can_tilt, is_lifted, is_tilted
from logreg_gui.ui.plotting.plot import Plot
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.three_d.cover import Cover
from logreg_gui.ui.three_d.scene import Scene
from logreg_gui.ui.three_d.sources import CanvasSource, CostSource
from logreg_gui.ui.three_d.turning import Turning
from logreg_gui.ui.views.descent.cost_map import CostMapView
from logreg_gui.ui.views.view import pane_of

TILT_MS = 1100


class Tilter(QObject):
    def __init__(self, session: Session, results: QWidget, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._results = session, results
        self._covers: dict[Plot, tuple[Cover, Turning]] = {}
        self._shown: list[Cover] = []
        self._subject = CANVAS, False  # the hero that is up or on its way, and whether it is lifted
        self._goal = self._risen = 0.0
        self._motion = QVariantAnimation(self)
        self._motion.setObjectName("tiltMotion")
        self._motion.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._motion.valueChanged.connect(self._rise_to)
        session.settled.connect(self._follow_plots)

    def show_moment(self, moment: Moment, canvases: Sequence[Canvas]) -> None:
        hero = moment.viewing.shown_hero
        is_up = is_tilted(moment, hero)
        subject = hero, is_lifted(moment) if is_up else self._subject[1]
        if (subject != self._subject or moment.is_new_data) and not self._session.resuming:
            self._session.look(angle=_scenes_angle(moment, subject))  # the last suited another
        if subject != self._subject or not can_tilt(moment):
            self._motion.stop()  # nothing leads from the one picture to the other
            self._subject, self._goal, self._risen = subject, 0.0, 0.0
        wanted = self._covers_for(hero, canvases) if is_up or self._risen else []
        for cover in self._shown:
            cover.setVisible(cover in wanted)
        self._shown = wanted
        if not any(turning.is_turning for _, turning in self._covers.values()):
            self._turn_to(self._session.viewing.angle)
        if is_up != self._goal:
            self._set_off(float(is_up))
        self._rise_to(self._risen)
        self._follow_plots()

    def _covers_for(self, hero: str, canvases: Sequence[Canvas]) -> list[Cover]:
        if hero == COST_MAP:
            pane = pane_of(self._results, COST_MAP)
            view = pane and pane.view()
            assert isinstance(view, CostMapView)
            return [self._cover(view.chart, CostSource(view), view)]
        return [self._cover(canvas, CanvasSource(canvas), canvas) for canvas in canvases]

    def _cover(self, plot: Plot, source: Callable[[], Scene | None], focus: QWidget) -> Cover:
        if plot not in self._covers:
            cover = Cover(plot, source, None)
            turning = Turning(cover, self._session, focus, isinstance(plot, Canvas))
            turning.moved.connect(self._turn_to)
            plot.scene().changed.connect(self._follow_plots)  # whatever would repaint the flat one
            if isinstance(plot, Canvas):
                plot.fit_painted.connect(self._follow_plots)
            if isinstance(focus, CostMapView):  # a scene's map comes after its tilt has begun
                focus.query.updated.connect(cover.forget_start)
            self._covers[plot] = cover, turning
        return self._covers[plot][0]

    def _follow_plots(self) -> None:
        for cover in self._shown:
            cover.follow()
        session = self._session
        is_wanted = session.is_settled and session.viewing.angle is None  # or the map may be old
        if is_wanted and self._shown and (scene := self._shown[0].source()):
            session.look(angle=scene.angle)  # once, so that no edit swings it around

    def _turn_to(self, angle: Angle | None) -> None:
        for cover in self._shown:
            cover.angle = angle
            cover.follow()

    def _set_off(self, goal: float) -> None:
        start, self._goal = self._risen, goal
        self._motion.stop()
        self._motion.blockSignals(True)
        self._motion.setDuration(max(round(TILT_MS * abs(goal - start)), 1))
        self._motion.setStartValue(start)
        self._motion.setEndValue(goal)
        self._motion.blockSignals(False)
        self._motion.start()

    def _rise_to(self, risen: float) -> None:
        self._risen = risen
        is_flat = not (risen or self._goal)
        for cover in self._shown:
            cover.rise_to(1 if is_flat else risen)
            cover.setVisible(not is_flat)
        if is_flat:
            self._shown = []


def _scenes_angle(moment: Moment, subject: tuple[str, bool]) -> Angle | None:
    """The one that a scene gives to this picture, which its question may have kept hidden."""
    if (lesson := moment.viewing.lesson) is None:
        return None
    display = lesson.scene.display
    return display.angle if subject == (display.hero, display.lift) else None
