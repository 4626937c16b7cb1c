"""A scene's pictures as the window would show them: its hero, and those that it names beside."""

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from time import sleep

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from logreg_gui.experiment.documents.display import CANVAS, FOREST, PICTURES
from logreg_gui.experiment.documents.lesson import Lesson, Scene
from logreg_gui.translation import mark, paragraph, tr
from logreg_gui.ui.canvas.captions import how_it_did, how_to_read, panel_title
from logreg_gui.ui.canvas.fit_plot import Pictured
from logreg_gui.ui.canvas.tilting import COST_MAP, is_tilted
from logreg_gui.ui.documents import figures
from logreg_gui.ui.documents.panels import Panels
from logreg_gui.ui.documents.pictures import Figure, Picture, picture_of
from logreg_gui.ui.documents.scene_pictures import pictured_iteration, picturing_scene
from logreg_gui.ui.jobs.gui_thread import PAUSE_S, on_gui_thread, post
from logreg_gui.ui.look.theme import PRINT
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.three_d.cover import Cover
from logreg_gui.ui.three_d.sources import CostSource
from logreg_gui.ui.views.descent.cost_map import CostMapView
from logreg_gui.ui.views.panel import PAGES
from logreg_gui.ui.views.view import AnalysisView, PanelView
from logreg_gui.ui.widgets.common import caption, em, plain_label

VIEWS = {
    view.name: view for page in PAGES for view in (page[1] if isinstance(page, tuple) else [page])
}
COST_PLOT = "costPlot"
TITLES = {
    FOREST: mark("Forest plot"),
    PICTURES: mark("Pictures of pixels"),
    COST_PLOT: mark("Cost plot"),
}
# In lines of type. They are smaller than a figure's, so that the type can be read on a phone.
HERO, SIDE_BY_SIDE, BESIDE = (38, 29), (62, 27), (24, 15)


@dataclass(frozen=True)
class Illustration:
    picture: Picture
    description: str  # for those who cannot see it. It tells no more than the picture does

    @property
    def is_wide(self) -> bool:
        return self.picture.size.width() > 1.9 * self.picture.size.height()


def illustrating(
    scene: Scene, revealed: bool, w_and_b: bool
) -> Generator[None, None, list[Illustration]]:
    """The hero comes first."""
    lesson = Lesson("", (scene,), revealed=revealed)
    subjects = []
    for subject in (yield from picturing_scene(scene, revealed)):
        viewing = replace(subject.moment.viewing, lesson=lesson, w_and_b=w_and_b)
        subjects.append(subject._replace(moment=replace(subject.moment, viewing=viewing)))
    moment = subjects[len(subjects) // 2].moment
    illustrations: list[Illustration] = []
    for name in _names(moment):
        is_hero = not illustrations
        size = SIDE_BY_SIDE if len(subjects) > 1 else HERO if is_hero else BESIDE
        if name in VIEWS:
            iteration = pictured_iteration(scene, revealed)
            picture = yield from _viewing(VIEWS[name], moment, iteration, size)
        else:
            figure = partial(_figure, name, subjects, size, is_hero)
            picture = yield from on_gui_thread(partial(_picture_of, figure))
        illustrations.append(Illustration(picture, _description(name, subjects)))
    return illustrations


def _names(moment: Moment) -> list[str]:
    """Without a fit there are only the points, and any analysis would give a hidden one away."""
    viewing = moment.viewing
    if viewing.needs_canvas or moment.fit is None:
        return [CANVAS]
    heroes = {*VIEWS, FOREST, *[PICTURES] * bool(moment.dataset.pixels)}
    parts = {CANVAS: CANVAS, COST_PLOT: COST_PLOT, "view": viewing.view * (viewing.view in VIEWS)}
    beside = [name for part, name in parts.items() if name and moment.shows(part)]
    return list(dict.fromkeys([viewing.hero if viewing.hero in heroes else CANVAS, *beside]))


def _picture_of(figure: Callable[[], Figure]) -> Picture:
    return picture_of(figure())


def _figure(name: str, subjects: list[Pictured], size: tuple[int, int], is_hero: bool) -> Figure:
    moment = subjects[len(subjects) // 2].moment
    if name == COST_PLOT:
        return figures.cost_figure(moment, QSize(*map(em, size)))
    if name != CANVAS:
        return (figures.forest_figure if name == FOREST else figures.pictures_figure)(moment)
    panels = Panels(subjects, is_hero and moment.shows("equation") and bool(moment.fit))
    panels.close_up()
    scores, note = plain_label(_scores(subjects), size=0.95), caption()
    remarks = figures.remarks(moment, how_to_read(moment), moment.shows("verdict"))
    note.setText(paragraph(*remarks))
    scores.setWordWrap(True)
    labels = [label for label in (scores, note) if is_hero and label.text()]
    return figures.sheet_of(QSize(*map(em, size)), panels, *labels, grows=panels)


def _scores(subjects: list[Pictured]) -> str:
    """Those that the scene names. Side by side, each panel has its own."""
    if len(subjects) > 1 or subjects[0].moment.fit is None:
        return ""
    return how_it_did(subjects[0].moment, with_progress=False).replace("\n", "  ·  ")


def _viewing(
    kind: type[PanelView], moment: Moment, iteration: int | None, size: tuple[int, int]
) -> Generator[None, None, Picture]:
    """A view asks a session for what it shows, so it gets one of its own."""
    closing = ExitStack()
    try:
        opening = _unseen_view(kind, moment, iteration, size)
        view = yield from on_gui_thread(partial(closing.enter_context, opening))
        while not (picture := (yield from on_gui_thread(partial(_picture_if_settled, view)))):
            sleep(PAUSE_S)
            yield None
        return picture
    finally:
        post(closing.close)


@contextmanager
def _unseen_view(
    kind: type[PanelView], moment: Moment, iteration: int | None, size: tuple[int, int]
) -> Iterator[PanelView]:
    owner = QWidget()
    session = Session(moment.experiment, owner)
    session.look(**vars(moment.viewing))
    session.playhead.cue(iteration)
    view = kind(session, PRINT)
    try:
        session.changed.connect(view.show_moment)
        view.setParent(owner, Qt.WindowType.Window)
        figures.show_unseen(view, QSize(*map(em, size)))
        if isinstance(view, CostMapView) and is_tilted(moment, COST_MAP):
            Cover(view.chart, CostSource(view), moment.viewing.angle).show()
        yield view
    finally:
        view.hide()
        session.close()
        owner.deleteLater()


def _picture_if_settled(view: PanelView) -> Picture | None:
    if not view.session.is_settled:
        return None
    # It says where to click, and often what the note has asked.
    view.caption.setVisible(isinstance(view, AnalysisView) and bool(view.query.error))
    return picture_of(figures.view_figure(view, view.session.moment, view.size()))


def _description(name: str, subjects: list[Pictured]) -> str:
    moment = subjects[len(subjects) // 2].moment
    data = moment.dataset.source.title
    if name != CANVAS:
        title = tr(VIEWS[name].title if name in VIEWS else TITLES[name])
        return tr("The view “{title}”, for the data “{data}”.", title=title, data=data)
    if moment.fit is None:
        return tr("A plot of the points of “{data}”, without a fit.", data=data)
    if comparison := moment.viewing.comparison:
        titles = "; ".join(panel_title(each.moment, comparison.setting) for each in subjects)
        return tr("Fits to “{data}”, side by side: {titles}.", data=data, titles=titles)
    about = tr("A plot of the points of “{data}”, and the fit.", data=data)
    return paragraph(about, how_to_read(moment), _scores(subjects))
