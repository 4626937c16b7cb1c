"""An animated GIF. The GUI thread lays each frame out, and the job's own thread paints it."""

from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from logreg_gui.files.writing import writing
from logreg_gui.limits import InputError
from logreg_gui.model.arrays import Floats
from logreg_gui.pausing import relayed
from logreg_gui.translation import paragraph, tr
from logreg_gui.ui.canvas.captions import how_it_did, how_to_read
from logreg_gui.ui.canvas.fit_plot import Pictured
from logreg_gui.ui.canvas.tilting import COST_MAP, is_tilted
from logreg_gui.ui.documents.figures import lay_out, remarks, sheet_of
from logreg_gui.ui.documents.frames import Animation, Frame
from logreg_gui.ui.documents.gif import encoding
from logreg_gui.ui.documents.panels import Panels
from logreg_gui.ui.documents.pictures import Picture, record
from logreg_gui.ui.jobs.gui_thread import on_gui_thread, post
from logreg_gui.ui.look.theme import PRINT
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.three_d.cost import cost_scene
from logreg_gui.ui.three_d.cover import Cover
from logreg_gui.ui.three_d.scene import Scene
from logreg_gui.ui.three_d.sources import axis_titles
from logreg_gui.ui.views.descent.cost_map import CostMap, CostMapView, MapChart, about_extent
from logreg_gui.ui.views.descent.overshoot import Overshoot, SideView, side_view
from logreg_gui.ui.widgets.common import caption, em, fix_lines, plain_label, scaled_font, stacked

WIDTHS = 800, 1000  # in pixels, for one plot and for several
COLOURS = 160
PAINTING = 0.8  # its share of the time


class MapPanel(MapChart):
    """A copy of the window's cost map, with the path up to the moment's iteration."""

    def __init__(self, shown: CostMap, path: Floats, titles: list[str]) -> None:
        super().__init__(PRINT)
        self.extent = about_extent(shown.land)
        self._whole, self._titles = path, titles
        self._cover: Cover | None = None
        self._scene: Scene | None = None
        self.set_theme(PRINT)
        self.show_map(shown)
        for side, title in zip(("bottom", "left"), titles, strict=False):
            self.set_axis_title(side, title)

    def show_subjects(self, subjects: Sequence[Pictured]) -> None:
        moment = subjects[0].moment
        path = self._whole[: moment.step + 1 or None]
        if self.map and is_tilted(moment, COST_MAP):
            if not self._scene or len(path) != len(self.path):
                self._scene = cost_scene(self.map, path, -1, self._titles, PRINT)
            self._cover = self._cover or Cover(self, lambda: self._scene, None)
            self._cover.angle = moment.viewing.angle
        self.path = path

    def show_overshoot(self, moment: Moment, side: SideView) -> None:
        self.overshoot = self.overshoot or Overshoot(self, moment, None)
        self.overshoot.show_moment(moment)
        self.overshoot.show_side(side)


MapMaker = Callable[[], MapPanel]


def map_maker(view: CostMapView) -> MapMaker:
    """For the map as it is now."""
    if view.chart.map is None or view.query.busy:
        raise InputError(
            view.query.error or tr("The cost map is not ready. Let it be drawn first.")
        )
    return partial(MapPanel, view.chart.map, view.chart.path, axis_titles(view))


class _Sheet:
    """Nothing in it moves from one frame to the next. Only the GUI thread may use it."""

    def __init__(self, first: Frame, make_map: MapMaker | None, closing: ExitStack) -> None:
        subjects = first.subjects
        self._hero = make_map() if make_map else Panels(subjects, has_equation=False)
        self._hero.show_subjects(subjects)
        self._title, self._score, self._note = plain_label(), plain_label(size=0.9), caption()
        self._title.setFont(scaled_font(1.5, bold=True))
        self._score.setWordWrap(True)
        fix_lines(self._score, 2 * (len(subjects) == 1))
        self._score.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        (head := QWidget()).setLayout(
            stacked(QHBoxLayout, self._title, self._score, grows=self._score)
        )
        self._title.setFixedWidth(em(12))
        self._title.setVisible(bool(first.title))
        size = QSize(em(44), em(33)) if len(subjects) == 1 else QSize(em(56), em(30))
        self._write(first)
        self._note.setFixedHeight(self._note.heightForWidth(size.width() - em(7)))
        parts = head, self._hero, self._note
        self._widget = closing.enter_context(sheet_of(size, *parts, grows=self._hero))

    def picture(self, frame: Frame, side: SideView | None) -> Picture:
        self._hero.show_subjects(frame.subjects)
        if side and isinstance(self._hero, MapPanel):
            self._hero.show_overshoot(frame.subjects[0].moment, side)
        self._write(frame)
        lay_out(self._widget)
        return record(self._widget)

    def _write(self, frame: Frame) -> None:
        moment = frame.subjects[len(frame.subjects) // 2].moment
        how = self._hero.extent if isinstance(self._hero, MapPanel) else how_to_read(moment)
        self._title.setText(frame.title)
        if len(frame.subjects) == 1:
            self._score.setText(how_it_did(moment).replace("\n", "  ·  "))
        self._note.setText(paragraph(*remarks(moment, how, warns=False)))


def saving_gif(
    planning: Generator[None, None, Animation],
    make_map: MapMaker | None,
    spare: Sequence[Path],
    path: Path,
) -> Generator[float | None, None, list[str]]:
    """Of the canvas, unless there is a map to make. Gives what there is to say of it."""
    animation = yield from planning
    images, notes = yield from _painting(animation, make_map)
    work = encoding(images, animation.milliseconds(len(images)), COLOURS)
    data = yield from relayed(work, lambda share: PAINTING + (1 - PAINTING) * share)
    yield from writing(path, [data], spare)
    return notes


def _painting(
    animation: Animation, make_map: MapMaker | None
) -> Generator[float | None, None, tuple[list[QImage], list[str]]]:
    images: list[QImage] = []
    sheet, closing, title = None, ExitStack(), ""
    try:
        for making in animation.frames:
            yield PAINTING * len(images) / len(animation.frames)
            try:
                frame = yield from making()
            except InputError as error:  # a higher degree may have too many terms
                if not images:
                    raise
                return images, [tr("It ends at “{title}”.", title=title), str(error)]
            sheet = sheet or (yield from on_gui_thread(partial(_Sheet, frame, make_map, closing)))
            side = (yield from _overshoot(frame.subjects[0].moment)) if make_map else None
            picture = yield from on_gui_thread(partial(sheet.picture, frame, side))
            images.append(picture.image(WIDTHS[len(frame.subjects) > 1] / picture.size.width()))
            if title := frame.title:
                _draw_progress(images[-1], len(images) / len(animation.frames))
        return images, []
    finally:
        post(closing.close)


def _overshoot(moment: Moment) -> Generator[None, None, SideView | None]:
    is_shown = moment.viewing.overshoot and not is_tilted(moment, COST_MAP)
    return (yield from side_view(moment)) if is_shown else None


def _draw_progress(image: QImage, share: float) -> None:
    """Whoever meets the loop half way can tell where it is."""
    with QPainter(image) as painter:
        width = share * image.deviceIndependentSize().width()
        painter.fillRect(QRectF(0, 0, width, 3), QColor(PRINT.accent))
