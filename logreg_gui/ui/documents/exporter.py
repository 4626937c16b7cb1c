"""Taking results away: figures, spreadsheets and scripts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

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

FIGURE_NAMES = {
    "canvas": mark("{work} canvas"),
    "cost": mark("{work} cost"),
    "forest": mark("{work} forest plot"),
    "pictures": mark("{work} pictures"),
    "roc": mark("{work} ROC"),
    "view": mark("{work} view"),
}


class Exporter:
    def __init__(self, session: Session, workspace: Workspace, chooser: Chooser) -> None:
        self._session = session
        self._workspace = workspace
        self._chooser = chooser

    def copy_figure(self, figure: Callable[[], Figure]) -> None:
        with self._session.notices.refusals():
            painting = partial(at_once, picture_of(figure()).image)
            self._workspace.files.writer.queue(painting, self._copy)

    def save_figure(self, figure: Callable[[], Figure], subject: str) -> None:
        kinds = {".png": tr("PNG picture"), ".svg": tr("SVG drawing"), ".pdf": tr("PDF page")}
        stem = tr(FIGURE_NAMES[subject], work=self._workspace.present.stem)
        write = partial(self._write_figure, figure)
        self._chooser.to_write(tr("Save the figure"), stem, kinds, write)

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

    def _written(self, path: Path, notes: tuple[str, ...] | None) -> None:
        self._session.notices.tell(paragraph(tr("Saved “{name}”.", name=path.name), *(notes or ())))
