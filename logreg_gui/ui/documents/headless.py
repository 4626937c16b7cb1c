"""A figure where there is no window, and perhaps no display."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from logreg_gui.experiment.documents.display import PICTURES, Snapshot
from logreg_gui.experiment.runs.run import Run
from logreg_gui.limits import InputError
from logreg_gui.pausing import finish
from logreg_gui.translation import language
from logreg_gui.ui.documents.figures import (
    canvas_figure,
    forest_figure,
    pictures_figure,
    roc_figure,
)
from logreg_gui.ui.documents.pictures import picture_of
from logreg_gui.ui.documents.scene_pictures import moment_of, picturing
from logreg_gui.ui.look.appearance import prepare_application
from logreg_gui.ui.process.application import Application
from logreg_gui.ui.process.language import speak
from logreg_gui.ui.process.memory import Collector
from logreg_gui.worker import Job

# Elsewhere the usual platform needs no display, and the offscreen one would find no fonts.
PLATFORM = ["-platform", "offscreen"] if sys.platform == "linux" else []


def _start_qt() -> None:
    if QApplication.instance() is None:
        Application(*PLATFORM)
    prepare_application()
    if problem := speak(language()):  # or its words would be boxes
        raise InputError(problem)


def finish_with_widgets(job: Job) -> None:
    """A job whose widgets need their events, and may start workers."""
    _start_qt()
    application = QApplication.instance()
    assert application
    with closing(job), ExitStack() as undo:
        undo.callback(Collector(application).release)
        for _ in job:
            application.processEvents()
            application.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def figure_of(shown: Snapshot, run: Run, plot: str, suffix: str) -> Iterator[bytes]:
    _start_qt()
    moment = moment_of(run, shown.display)
    if of_classes := {"forest": forest_figure, "roc": roc_figure}.get(plot):
        figure = of_classes(moment, every_class=True)
    elif plot == PICTURES:
        figure = pictures_figure(moment)
    else:
        figure = canvas_figure(finish(picturing(Snapshot(run.experiment, shown.display), run=run)))
    return picture_of(figure).file(suffix)
