"""A picture of a scene that is not on the screen: its canvas, for a figure or a thumbnail."""

from collections.abc import Generator, Sequence
from dataclasses import replace

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from logreg_gui.experiment.documents.display import Display, Snapshot
from logreg_gui.experiment.documents.document import fitting_pins
from logreg_gui.experiment.documents.lesson import Scene
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.runs.outcome import outcome_of
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.runs.training import training
from logreg_gui.model import InputError
from logreg_gui.pausing import relayed
from logreg_gui.ui.canvas.along_z import as_shown
from logreg_gui.ui.canvas.fit_plot import Pictured
from logreg_gui.ui.canvas.framing import LABEL_SPAN, frame_data, with_equal_units
from logreg_gui.ui.canvas.layers import Layers, Resamples, resampling
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.plot import ViewRect, pen
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.playhead import step_at
from logreg_gui.ui.state.viewing import Viewing
from logreg_gui.ui.widgets.common import em, scaled_font

Picturing = Generator[None, None, list[Pictured]]  # a panel for each fit, from left to right
DRAWN_WIDTH = 24  # lines of type. A thumbnail is a canvas of this width, scaled


def picturing_scene(scene: Scene, revealed: bool = False) -> Picturing:
    """As it is entered, with any hidden fit left out; or as it stands after the reveal."""
    display = replace(scene.display, hides_fit=scene.display.hides_fit and not revealed)
    return picturing(Snapshot(scene.experiment, display), pictured_iteration(scene, revealed))


def pictured_iteration(scene: Scene, revealed: bool) -> int | None:
    has_played = scene.plays and (revealed or not (scene.answer or scene.question))
    return None if has_played else scene.iteration


def picturing(shown: Snapshot, iteration: int | None = None, run: Run | None = None) -> Picturing:
    """Does every fit that the picture needs, but for `run`. Any thread may drive it."""
    display = replace(shown.display, pins=(yield from fitting_pins(shown.display.pins)))
    if run:  # whoever has fitted it wants to see it
        display = replace(display, hides_fit=False)
    runs = [run or (yield from _fitting(shown.experiment, display))]
    if comparison := display.comparison:
        others = []
        for value in comparison.others:
            try:
                varied = shown.experiment.with_settings(**comparison.changes(value))
            except InputError as error:
                others.append(Run(shown.experiment, obstacle=str(error), refused=True))
            else:
                others.append((yield from _fitting(varied, display)))
        runs = comparison.in_order(runs[0], others)
    panels = []
    for each in runs:
        resamples: Resamples = None, ()
        if display.resample and not display.hides_fit:
            resamples = yield from relayed(resampling(each.experiment), lambda _: None)
        panels.append(Pictured(moment_of(each, display, iteration), display.frame, resamples))
    return panels


def moment_of(run: Run, display: Display, iteration: int | None = None) -> Moment:
    step = step_at(run.fit.iterations, iteration) if run.fit and iteration is not None else -1
    outcome = outcome_of(run.experiment, run.fit, step) if run.fit and step != -1 else run.outcome
    return Moment(run.experiment, run, step, outcome, Viewing(**vars(display)))


def _fitting(experiment: Experiment, display: Display) -> Generator[None, None, Run]:
    if display.hides_fit:
        return Run(experiment)
    return (yield from relayed(training(experiment), lambda _: None))


def thumbnail(panels: Sequence[Pictured], size: QSize, theme: Theme) -> QImage:
    """Without axes or captions. It needs no widget, so any thread may draw it."""
    width = em(DRAWN_WIDTH)
    height = width * size.height() // size.width()
    ratio = max(size.width() / width, 1)
    image = QImage(QSize(width, height) * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(theme.paper))
    across = width // len(panels)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for number, panel in enumerate(panels):
            painter.save()
            painter.translate(number * across, 0)
            painter.setClipRect(0, 0, across, height)
            _draw_panel(painter, panel, QSize(across, height), theme)
            painter.restore()
        painter.setPen(pen(theme.rule, 3))
        for number in range(1, len(panels)):
            painter.drawLine(number * across, 0, number * across, height)
    smooth = Qt.TransformationMode.SmoothTransformation
    return image.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, smooth)


def _draw_panel(painter: QPainter, panel: Pictured, size: QSize, theme: Theme) -> None:
    moment = as_shown(replace(panel.moment, viewing=replace(panel.moment.viewing, probe=None)))
    layers = Layers()
    layers.resamples = panel.resamples
    projection = layers.projection(moment.experiment)
    view = ViewRect(*panel.edges) if panel.edges else frame_data(projection)
    if projection.is_on_labels:
        view = replace(view, bottom=LABEL_SPAN[0], top=LABEL_SPAN[1])
    elif projection.is_plane and not (any(projection.levels) or moment.viewing.comparison):
        view = with_equal_units(view, size.width(), size.height())
    view = replace(view, width=size.width(), height=size.height())
    layers.draw(painter, moment, view, theme, lambda _: None)
    if moment.viewing.hides_fit and not len(moment.dataset):  # or it would look unfinished
        painter.setPen(QColor(theme.faint))
        painter.setFont(scaled_font(7))
        painter.drawText(QRect(QPoint(), size), Qt.AlignmentFlag.AlignCenter, "?")
