"""Taking results away: figures, spreadsheets and scripts."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.experiment.runs.run import Run
from logreg_gui.files.exports import EXPORTS, exporting, predicting_to
from logreg_gui.files.saved.store import tables_of
from logreg_gui.files.writing import writing
from logreg_gui.pausing import at_once
from logreg_gui.translation import mark, paragraph, tr
from logreg_gui.ui.documents.pictures import Figure, picture_of
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.importing.chooser import TABLES, Chooser
from logreg_gui.ui.jobs.runner import JobFactory
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.descent.cost_map import CostMapView
from logreg_gui.worker import Job

FIGURE_NAMES = {
    "canvas": mark("{work} canvas"),
    "cost": mark("{work} cost"),
    "forest": mark("{work} forest plot"),
    "pictures": mark("{work} pictures"),
    "roc": mark("{work} ROC"),
    "view": mark("{work} view"),
}
ANIMATION_NAMES = {
    "training": mark("{work} training"),
    "lam": mark("{work} lambda"),
    "degree": mark("{work} degree"),
    "turn": mark("{work} 3-D"),
}


class Exporter:
    def __init__(self, session: Session, workspace: Workspace, chooser: Chooser) -> None:
        self._session = session
        self._workspace = workspace
        self._chooser = chooser

    @property
    def lesson(self) -> Lesson | None:
        """The open one, as it stands."""
        return self._workspace.follow().lesson

    def copy_figure(self, figure: Callable[[], Figure]) -> None:
        with self._session.notices.refusals():
            painting = partial(at_once, picture_of(figure()).image)
            self._workspace.files.writer.queue(painting, self._copy)

    def save_figure(self, figure: Callable[[], Figure], subject: str) -> None:
        kinds = {".png": tr("PNG picture"), ".svg": tr("SVG drawing"), ".pdf": tr("PDF page")}
        stem = tr(FIGURE_NAMES[subject], work=self._workspace.present.stem)
        write = partial(self._write_figure, figure)
        with self._session.notices.refusals():
            figure()  # which may refuse, before a name is asked for
            self._chooser.to_write(tr("Save the figure"), stem, kinds, write)

    def render(
        self, title: str, name: str, kinds: Mapping[str, str], saving: Callable[[Path], Job]
    ) -> None:
        """A file that takes long to draw. Its `name` is a message with a field for the work's."""

        def begin(path: Path) -> None:
            self._workspace.files.render(path.name, saving(path), partial(self._written, path))

        self._chooser.to_write(title, tr(name, work=self._workspace.present.stem), kinds, begin)

    def save_animation(self, kind: str, cost_map: CostMapView | None) -> None:
        """Of the `cost_map`, or else of the canvas."""
        # Start-up does without these.
        from logreg_gui.ui.documents.animations import map_maker, saving_gif
        from logreg_gui.ui.documents.frames import planning

        if (run := self._final_run()) is None:
            return
        with self._session.notices.refusals():
            plan = planning(kind, self._workspace.follow().snapshot, run, self._session.moment.step)
            make_map = map_maker(cost_map) if cost_map else None
            saving = partial(saving_gif, plan, make_map, list(tables_of(run.experiment.dataset)))
            kinds = {".gif": tr("Animated GIF")}
            self.render(tr("Save the animation"), ANIMATION_NAMES[kind], kinds, saving)

    def export(self, key: str) -> None:
        export = EXPORTS[key]
        stem, title = export.stem(self._workspace.present.stem), tr(export.title)
        self._chooser.to_write(title, stem, {export.suffix: title}, partial(self._export, key))

    def predict(self) -> None:
        self._chooser.to_open(tr("The new rows to predict"), TABLES, self._predict)

    def _write_figure(self, figure: Callable[[], Figure], path: Path) -> None:
        with self._session.notices.refusals():
            picture, suffix = picture_of(figure()), path.suffix.lower()
            spare = list(tables_of(self._session.experiment.dataset))
            self._write(path, lambda: writing(path, picture.file(suffix), spare))

    def _copy(self, image: QImage) -> None:
        QApplication.clipboard().setImage(image)
        self._session.notices.tell(tr("The figure is on the clipboard."))

    def _export(self, key: str, path: Path) -> None:
        if run := self._final_run():
            self._write(path, partial(exporting, key, run, path))

    def _predict(self, rows: Path) -> None:
        def write(path: Path) -> None:
            if run := self._final_run():
                self._write(path, partial(predicting_to, run, rows, path))

        export = EXPORTS["predictions"]
        kinds = {export.suffix: tr(export.title)}
        self._chooser.to_write(tr("Save the predictions"), export.stem(rows.stem), kinds, write)

    def _final_run(self) -> Run | None:
        run = self._session.moment.run
        if run.is_final and run.experiment == self._session.experiment:
            return run
        self._session.notices.complain(
            tr("Training is not over. Let it end or stop it, then export.")
        )
        return None

    def _write(self, path: Path, work: JobFactory) -> None:
        self._workspace.files.write(path.name, work, partial(self._written, path))

    def _written(self, path: Path, notes: Sequence[str] | None) -> None:
        self._session.notices.tell(paragraph(tr("Saved “{name}”.", name=path.name), *(notes or ())))
