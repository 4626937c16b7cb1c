"""What can be taken away from a run as text, for the window and the command line alike."""

import re
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from pathlib import Path

from logreg_gui.experiment.runs.run import Run
from logreg_gui.files.saved.store import tables_of
from logreg_gui.files.scripts.languages import SCRIPTS
from logreg_gui.files.spreadsheets import coefficients_csv, predictions_csv
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.files.writing import writing
from logreg_gui.translation import mark, tr


@dataclass(frozen=True)
class Export:
    title: str
    suffix: str
    write: Callable[[Run], Iterator[str]]

    def stem(self, subject: str) -> str:
        """A script's name is one that Octave can call, and that hides no Python module."""
        if self.suffix == ".csv":
            return tr("{subject} {kind}", subject=subject, kind=tr(self.title).lower())
        return "fit_" + ("_".join(re.findall("[a-z0-9]+", subject.lower())) or "model")


EXPORTS = {
    "predictions": Export(mark("Predictions"), ".csv", predictions_csv),
    "coefficients": Export(mark("Coefficients"), ".csv", coefficients_csv),
    **{key: Export(script.title, script.suffix, script.write) for key, script in SCRIPTS.items()},
}


def exporting(key: str, run: Run, path: Path) -> Generator[None, None, None]:
    yield from writing(path, EXPORTS[key].write(run), tables_of(run.experiment.dataset))


def predicting_to(run: Run, rows: Path, path: Path) -> Generator[object, None, tuple[str, ...]]:
    """Write the table of new `rows` with its predictions. Gives what there is to say of them."""
    from logreg_gui.files.new_rows.predictions import predicting  # pandas is slow to import

    predictions = yield from predicting(run, TableRequest(rows))
    yield from writing(path, predictions.chunks, (rows, *tables_of(run.experiment.dataset)))
    return predictions.notes
